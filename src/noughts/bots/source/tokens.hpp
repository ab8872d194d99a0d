#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/source/language.hpp"

/// Just enough of Python, JavaScript and Ruby to find names, constants and calls. It accepts any
/// text, since what it finds is only evidence.
namespace noughts {

struct SourceToken {
  /// A name takes in its dots, as in `self.board`. A `symbol` is Ruby's `:x`.
  enum class Kind : std::uint8_t { name, number, string, symbol, sign };

  Kind kind;
  /// A string's is without its quotes.
  std::string text;
  int line = 0;
  /// Of its line.
  int indent = 0;

  [[nodiscard]] bool is(std::string_view word) const {
    return kind != Kind::string && text == word;
  }
  /// `board`, of `self.board`.
  [[nodiscard]] std::string_view last_name() const {
    return std::string_view(text).substr(text.rfind('.') + 1);
  }
};

using Tokens = std::span<const SourceToken>;

std::vector<SourceToken> tokenize(std::string_view source, const Language& language);

/// What stands between the commas inside the bracket that `tokens` starts with.
std::vector<Tokens> items_in_brackets(Tokens tokens);

/// Whether the token at `at` is the name in a function's or a method's definition.
bool is_definition(Tokens tokens, std::size_t at);

/// From there to the last line that is indented further.
Tokens block_at(Tokens tokens, std::size_t at);

/// All the tokens of the line that holds `at`.
Tokens line_at(Tokens tokens, std::size_t at);

}  // namespace noughts
