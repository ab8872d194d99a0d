#include "noughts/bots/function/function_source.hpp"

#include <algorithm>

#include "noughts/base/text.hpp"

namespace noughts {

bool Source::is_expression() const {
  // `Bot().move` counts as a name, although it has brackets.
  return !std::ranges::all_of(replace_all(entry, "().", "."), [](char symbol) {
    return is_ascii_letter(symbol) || is_digit(symbol) || has("_.$?!:", {&symbol, 1}) ||
           static_cast<unsigned char>(symbol) >= 0x80;
  });
}

std::string_view Source::function_name() const {
  return std::string_view(entry).substr(entry.rfind('.') + 1);
}

}  // namespace noughts
