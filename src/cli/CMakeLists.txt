find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(noughts_command ${sources})
set_target_properties(noughts_command PROPERTIES
  OUTPUT_NAME noughts
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(noughts_command
  PRIVATE noughts::noughts CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS NOUGHTS_VERSION="${PROJECT_VERSION}"
  # It runs once, and optimising CLI11 would double the slowest step of the build.
  COMPILE_OPTIONS -O0)

embed(noughts_command cli/web.hpp noughts::cli::page_markup ${PROJECT_SOURCE_DIR}/web/page.html)
embed(noughts_command cli/web.hpp noughts::cli::page_style ${PROJECT_SOURCE_DIR}/web/page.css)
embed(noughts_command cli/web.hpp noughts::cli::page_script ${PROJECT_SOURCE_DIR}/web/page.js)

add_custom_command(TARGET noughts_command POST_BUILD
  COMMAND noughts_command generate man > noughts.1
  COMMAND noughts_command generate bash > noughts.bash)
