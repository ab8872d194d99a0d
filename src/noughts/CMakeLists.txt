find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET GLOBAL gmpxx)
pkg_check_modules(magic REQUIRED IMPORTED_TARGET GLOBAL libmagic)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
pkg_check_modules(vterm REQUIRED IMPORTED_TARGET GLOBAL vterm)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

# Highway includes this file again for each instruction set.
add_library(noughts STATIC search/lanes.cpp)
add_library(noughts::noughts ALIAS noughts)
add_subdirectory(host/process/reaper)
add_subdirectory(host/pty/supervisor)
add_subdirectory(host/watch/native)
unify_folders(noughts api)
unify_folders(noughts bots/console)
unify_folders(noughts bots/gui)
unify_folders(noughts bots players BUT /bots/console/|/bots/gui/|/no_host.cpp)
unify_folders(noughts host BUT /reaper/|/supervisor/|/watch/native/)
unify_folders(noughts championship)
unify_folders(noughts search certificate BUT /search/lanes.cpp)
unify_folders(noughts game strategy analysis)
unify_folders(noughts match base os)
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
  PRIVATE fmt::fmt hwy::hwy PkgConfig::magic PkgConfig::seccomp PkgConfig::vterm
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

set(web ${PROJECT_SOURCE_DIR}/web)
set(package ${PROJECT_SOURCE_DIR}/python/noughts)
embed(noughts network_weights search/*/*.bin)
embed(noughts web_files ${web}/*.html ${web}/*.css ${web}/page/*.js)
embed(noughts loader_files bots/function/loaders/*.* ${package}/_calling.py ${package}/_rng_watch.py)
embed(noughts helper_programs noughts_reaper noughts_supervisor noughts_shim noughts_native_watcher)
embed(noughts watcher_files host/watch/*.java host/watch/*.py host/watch/preload.*)
embed(noughts stand_in_files host/build/stand_ins/*)
embed(noughts page_agent_files host/browser/agent/*.js)
embed(noughts tk_agent_files host/python_gui/noughts_tk/*.py)
