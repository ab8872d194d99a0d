#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "noughts/base/text.hpp"

/// Looking for names in source code of any language. What is found is only evidence.
namespace noughts::console {

inline bool is_name_part(char symbol) {
  return is_ascii_letter(symbol) || is_digit(symbol) || symbol == '_';
}

/// What follows each whole `word`, without its first spaces.
inline std::vector<std::string_view> uses_of(std::string_view word, std::string_view code) {
  std::vector<std::string_view> uses;
  for (std::size_t at = 0; (at = code.find(word, at)) != std::string_view::npos; ++at) {
    const std::string_view rest = code.substr(at + word.size());
    if ((at == 0 || !is_name_part(code[at - 1])) && (rest.empty() || !is_name_part(rest[0])))
      uses.push_back(rest.substr(std::min(rest.find_first_not_of(" \t\r\n"), rest.size())));
  }
  return uses;
}

inline bool calls(std::string_view code, std::string_view function) {
  return std::ranges::any_of(uses_of(function, code),
                             [](auto rest) { return rest.starts_with('('); });
}

}  // namespace noughts::console
