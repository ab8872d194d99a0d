# The tests run under Debian's Python, whichever comes first on the path.
if(NOUGHTS_DEVELOP AND NOT Python_EXECUTABLE AND EXISTS /usr/bin/python3)
  set(Python_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
find_package(fmt REQUIRED)

pybind11_add_module(noughts_python NO_EXTRAS)
unify_folders(noughts_python bindings bindings)
target_compile_definitions(noughts_python PRIVATE NOUGHTS_VERSION="${PROJECT_VERSION}")
target_link_libraries(noughts_python PRIVATE noughts_front fmt::fmt)
target_link_options(noughts_python PRIVATE LINKER:--exclude-libs,ALL)
set(package ${CMAKE_CURRENT_BINARY_DIR}/noughts)
set_target_properties(noughts_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

# So that the package can be imported from the build folder.
file(MAKE_DIRECTORY ${package}/bin)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/noughts ${package}/bin/noughts SYMBOLIC)
file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/noughts noughts/*.py noughts/envs)
foreach(part IN LISTS parts)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/noughts/${part} ${package}/${part} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS noughts_python DESTINATION noughts COMPONENT python)
  install(TARGETS noughts_command DESTINATION noughts/bin COMPONENT python)
  # The terms of the libraries that scripts/wheel puts beside them.
  foreach(library IN ITEMS bz2-1.0 fmt-dev gmp-dev hwy-dev lzma5 magic-dev seccomp-dev vterm-dev)
    install(FILES /usr/share/doc/lib${library}/copyright RENAME lib${library}
      DESTINATION noughts/licences COMPONENT python OPTIONAL)
  endforeach()
endif()
