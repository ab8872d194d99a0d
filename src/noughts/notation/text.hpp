#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace noughts {

/// Without the ASCII white space at either end.
std::string_view trimmed(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The number that is all of `text`, in decimal. Nothing on overflow.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

/// The first character of UTF-8 text. A byte that begins none has no `code` and size 1.
struct Character {
  std::optional<char32_t> code;
  std::size_t size = 1;
};

/// Requires text that is not empty.
Character first_character(std::string_view text);

/// Safe to show on one line of a terminal or log: control characters, direction overrides and
/// bytes that are not UTF-8 become escapes such as `\x1b`.
std::string printable(std::string_view text);

/// Outside text for a message: printable, in quotes, and cut short if it is long.
std::string quoted_excerpt(std::string_view text);

}  // namespace noughts
