find_package(fmt REQUIRED)

foreach(network expert cost_network)
  file(GLOB sources CONFIGURE_DEPENDS ${network}/*.cpp)
  add_executable(train_${network} EXCLUDE_FROM_ALL)
  unify(train_${network} train_${network} ${sources})
  target_link_libraries(train_${network} PRIVATE noughts::noughts fmt::fmt)
  target_compile_options(train_${network} PRIVATE -fno-math-errno -fno-trapping-math)
endforeach()
