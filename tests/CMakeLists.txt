find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS library/*.cpp)
add_executable(noughts_tests ${sources})
target_link_libraries(noughts_tests PRIVATE noughts::noughts GTest::gmock_main hwy::hwy)
target_compile_definitions(noughts_tests PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
gtest_discover_tests(noughts_tests DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
file(GLOB command_tests CONFIGURE_DEPENDS command/test_*.py)
foreach(file IN LISTS command_tests)
  cmake_path(GET file STEM name)
  add_test(NAME command.${name} COMMAND ${PYTEST} -q -p no:cacheprovider ${file})
  set_tests_properties(command.${name} PROPERTIES
    ENVIRONMENT "NOUGHTS=$<TARGET_FILE:noughts_command>;PYTHONDONTWRITEBYTECODE=1")
endforeach()
