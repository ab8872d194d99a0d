# embed(TARGET HEADER SYMBOL FILE): defines the std::string_view SYMBOL, which HEADER declares, as
# the text of FILE, so that the program needs no files beside it.
function(embed target header symbol file)
  file(READ ${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  string(MAKE_C_IDENTIFIER ${symbol} name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "@header@"
const std::string_view @symbol@ = R"embedded(@text@)embedded";
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
