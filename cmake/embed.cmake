# embed(TARGET NAME FILE...): defines noughts::NAME, the EmbeddedFiles of base/embedded.hpp, so that
# the program needs no files beside it. A FILE may be a pattern, or a target, for what that builds.
function(embed target name)
  foreach(item IN LISTS ARGN)
    if(TARGET ${item})
      list(APPEND files $<TARGET_FILE:${item}>)
      list(APPEND inputs ${item})
    else()
      file(GLOB matches CONFIGURE_DEPENDS ${item})
      list(APPEND files ${matches})
      list(APPEND inputs ${matches})
    endif()
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${inputs} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -Dname=${name} "-Dfiles=${files}" -Dsource=${source} -P ${script})
  target_sources(${target} PRIVATE ${source})
endfunction()
