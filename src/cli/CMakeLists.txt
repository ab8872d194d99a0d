find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_executable(noughts_command command_line.cpp)
unify_folders(noughts_command ${CMAKE_CURRENT_SOURCE_DIR} BUT /command_line.cpp)
set_target_properties(noughts_command PROPERTIES
  OUTPUT_NAME noughts
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(noughts_command PRIVATE noughts::noughts CLI11::CLI11 fmt::fmt)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS NOUGHTS_VERSION="${PROJECT_VERSION}"
  # It runs once, and optimising CLI11 would double the slowest step of the build.
  COMPILE_OPTIONS -O0)

add_custom_command(TARGET noughts_command POST_BUILD
  COMMAND noughts_command generate man > noughts.1
  COMMAND noughts_command generate bash > noughts.bash)
