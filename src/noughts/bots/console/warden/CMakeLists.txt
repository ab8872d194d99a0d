# The warden and the shim run beside other people's programs, inside the sandbox. The library
# carries both, so they need the C library alone, and are never built with sanitizers.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
foreach(flags IN ITEMS CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_${type} CMAKE_EXE_LINKER_FLAGS)
  string(REGEX REPLACE "-f(no-)?sanitize[^ ]*" "" ${flags} "${${flags}}")
endforeach()
unset(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
include_directories(${PROJECT_SOURCE_DIR}/src)
add_compile_options(-O1 -g0 -U_FORTIFY_SOURCE)
add_link_options(-s -static-libstdc++ -static-libgcc LINKER:--gc-sections,--as-needed)

add_executable(noughts_warden)
unify(noughts_warden warden
  ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp
  ${CMAKE_CURRENT_SOURCE_DIR}/tasks.cpp
  ${CMAKE_CURRENT_SOURCE_DIR}/ward.cpp)

add_library(noughts_shim MODULE shim.cpp)
target_compile_options(noughts_shim PRIVATE -fno-exceptions -fno-threadsafe-statics)
