find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
include(GoogleTest)

add_executable(noughts_tests)
file(GLOB sources CONFIGURE_DEPENDS library/*.cpp)
# In two halves, one for each of two cores.
set(first_half ${sources})
list(FILTER first_half INCLUDE REGEX "/[a-l][^/]*$")
list(REMOVE_ITEM sources ${first_half})
unify(noughts_tests first ${first_half})
unify(noughts_tests second ${sources})
target_link_libraries(noughts_tests PRIVATE noughts::noughts GTest::gmock_main hwy::hwy)
target_compile_definitions(noughts_tests PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
gtest_discover_tests(noughts_tests DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

add_executable(release_0_1 compatibility/release_0_1.cpp)
target_link_libraries(release_0_1 PRIVATE noughts::noughts)
add_test(NAME Compatibility.Release_0_1 COMMAND sh -c [["$0" | diff - "$1"]]
  $<TARGET_FILE:release_0_1> ${CMAKE_CURRENT_SOURCE_DIR}/compatibility/release_0_1.txt)

find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
file(GLOB command_tests CONFIGURE_DEPENDS command/test_*.py)
foreach(file IN LISTS command_tests)
  cmake_path(GET file STEM name)
  add_test(NAME command.${name} COMMAND ${PYTEST} -q --tb=short -p no:cacheprovider ${file})
  set_tests_properties(command.${name} PROPERTIES
    ENVIRONMENT "NOUGHTS=$<TARGET_FILE:noughts_command>;FIRST_FREE=$<TARGET_FILE:first_free>;PYTHONDONTWRITEBYTECODE=1")
endforeach()

# CTest starts the costliest first, so that no long file runs alone at the end.
set_tests_properties(command.test_pages PROPERTIES COST 400)
foreach(name IN ITEMS boards console_chance consoles conventions loading ultimate windows)
  set_tests_properties(command.test_${name} PROPERTIES COST 100)
endforeach()

if(NOUGHTS_PYTHON)
  add_test(NAME python COMMAND ${PYTEST} -q --tb=short -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES COST 100
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1")
endif()

# Without libFuzzer the targets are only compiled, so that they cannot rot.
foreach(name IN ITEMS reader host guest certificate table)
  if(NOUGHTS_FUZZ)
    add_executable(fuzz_${name} fuzz/${name}.cpp fuzz/entry.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT fuzz/${name}.cpp)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE noughts::noughts)
endforeach()
if(NOT NOUGHTS_FUZZ)
  add_library(fuzz_entry OBJECT fuzz/entry.cpp)
endif()
