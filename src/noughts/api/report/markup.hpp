#pragma once

#include <string>
#include <string_view>

#include "noughts/base/text.hpp"

namespace noughts::api {

/// Any bytes as the text of an element or an attribute, in XML or HTML. Line ends are kept, and
/// other control characters are shown as `printable` shows them.
inline std::string markup_escaped(std::string_view text) {
  std::string escaped;
  for (const std::string_view line : split(text, '\n')) escaped += printable(line) + '\n';
  escaped.pop_back();
  // The last two are U+FFFE and U+FFFF, which XML forbids.
  for (const auto& [plain, entity] : {std::pair{"&", "&amp;"},
                                      {"<", "&lt;"},
                                      {">", "&gt;"},
                                      {"\"", "&quot;"},
                                      {"\xef\xbf\xbe", "\\ufffe"},
                                      {"\xef\xbf\xbf", "\\uffff"}}) {
    escaped = replace_all(escaped, plain, entity);
  }
  return escaped;
}

}  // namespace noughts::api
