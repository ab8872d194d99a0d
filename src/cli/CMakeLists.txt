find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# It runs once, and optimising CLI11 would double the slowest step of the build. It is linked last,
# or its slow copies of std::string's functions would serve the whole program.
add_library(noughts_command_line STATIC command_line.cpp)
target_compile_definitions(noughts_command_line PRIVATE NOUGHTS_VERSION="${PROJECT_VERSION}")
target_compile_options(noughts_command_line PRIVATE -O0)
target_link_libraries(noughts_command_line PRIVATE noughts_front CLI11::CLI11 fmt::fmt)

# The Python package shares the options, their requests and the advice.
add_library(noughts_front STATIC)
unify_folders(noughts_front cli COLD ${CMAKE_CURRENT_SOURCE_DIR} BUT /command_line.cpp|/main.cpp)
set_target_properties(noughts_front PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(noughts_front PUBLIC noughts::noughts PRIVATE fmt::fmt)

add_executable(noughts_command main.cpp)
set_target_properties(noughts_command PROPERTIES
  OUTPUT_NAME noughts
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(noughts_command PRIVATE noughts_front noughts::noughts noughts_command_line)

add_custom_command(TARGET noughts_command POST_BUILD
  COMMAND noughts_command generate man > noughts.1
  COMMAND noughts_command generate bash > noughts.bash)
