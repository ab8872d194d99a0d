# The project's own build of the examples, so that they are tested and linted with it.
add_executable(first_free bots/first_free.cpp)
add_executable(corner_lover library/corner_lover.cpp)
target_link_libraries(corner_lover PRIVATE noughts::noughts)
