include(${PROJECT_SOURCE_DIR}/cmake/helper_programs.cmake)

add_library(noughts_native_watcher MODULE watcher.cpp)
target_compile_options(noughts_native_watcher PRIVATE -fno-exceptions -fno-threadsafe-statics)
