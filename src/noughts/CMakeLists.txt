find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET GLOBAL gmpxx)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(noughts STATIC ${sources})
add_library(noughts::noughts ALIAS noughts)

target_compile_features(noughts PUBLIC cxx_std_20)
target_include_directories(noughts PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_include_directories(noughts SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
# Asio 1.22 does not detect coroutines under clang with libstdc++.
target_compile_definitions(noughts PRIVATE ASIO_HAS_CO_AWAIT=1 ASIO_HAS_STD_COROUTINE=1)
target_link_libraries(noughts
  PUBLIC tl::expected PkgConfig::gmpxx Threads::Threads
  PRIVATE fmt::fmt hwy::hwy $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

set(loaders ${CMAKE_CURRENT_SOURCE_DIR}/bots/loaders)
embed(noughts noughts/bots/loader.hpp noughts::python_loader ${loaders}/loader.py)
embed(noughts noughts/bots/loader.hpp noughts::javascript_loader ${loaders}/loader.cjs)
embed(noughts noughts/bots/loader.hpp noughts::ruby_loader ${loaders}/loader.rb)
