find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET GLOBAL gmpxx)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

# Highway includes this file again for each instruction set.
set(compiled_alone ${CMAKE_CURRENT_SOURCE_DIR}/search/lanes.cpp)
add_library(noughts STATIC ${compiled_alone})
add_library(noughts::noughts ALIAS noughts)
unify_folders(noughts api)
unify_folders(noughts bots players)
unify_folders(noughts championship)
unify_folders(noughts game search strategy analysis)
unify_folders(noughts match base)
unify_folders(noughts notation)

# So that it can go into a shared object, while its own calls are still inlined.
set_target_properties(noughts PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(noughts PRIVATE -fno-semantic-interposition)

target_compile_features(noughts PUBLIC cxx_std_20)
target_include_directories(noughts PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_include_directories(noughts SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
# Asio 1.22 does not detect coroutines under clang with libstdc++.
target_compile_definitions(noughts PRIVATE ASIO_HAS_CO_AWAIT=1 ASIO_HAS_STD_COROUTINE=1)
target_link_libraries(noughts
  PUBLIC tl::expected PkgConfig::gmpxx Threads::Threads
  PRIVATE fmt::fmt hwy::hwy $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

set(loaders ${CMAKE_CURRENT_SOURCE_DIR}/bots/functions/loaders)
embed(noughts python_loader ${loaders}/loader.py)
embed(noughts javascript_loader ${loaders}/loader.cjs)
embed(noughts ruby_loader ${loaders}/loader.rb)
embed(noughts page_markup ${PROJECT_SOURCE_DIR}/web/page.html)
embed(noughts feedback_markup ${PROJECT_SOURCE_DIR}/web/feedback.html)
embed(noughts page_style ${PROJECT_SOURCE_DIR}/web/page.css)
embed(noughts page_script ${PROJECT_SOURCE_DIR}/web/page.js)
