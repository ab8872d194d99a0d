# embed(TARGET NAME FILE): defines the std::string_view noughts::NAME as the text of FILE, so that
# the program needs no files beside it.
function(embed target name file)
  file(READ ${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
namespace noughts {
extern const std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
