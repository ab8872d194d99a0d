# It links every object of the core and none of the Linux host, so the link itself fails if any part
# of the core calls into host/ or championship/.
find_package(nlohmann_json REQUIRED)
add_executable(core_alone core_alone.cpp)
target_link_libraries(core_alone PRIVATE noughts_core noughts_host_none nlohmann_json::nlohmann_json)
add_test(NAME CoreAlone COMMAND core_alone)
