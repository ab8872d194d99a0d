#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read/cell_names.hpp"

namespace noughts {

/// A word, number or symbol of a sentence about moves.
struct Token {
  enum class Kind : std::uint8_t {
    word,
    /// A whole number.
    number,
    /// A number that names no cell: `0.5`, `3ms`, `40%`, `2nd`.
    measure,
    /// A column's letter, from `a` to `i`, and a row's number, such as `b2`.
    cell,
    /// Any other single character but a space or a tab. The end of a line is a symbol.
    symbol
  };

  Kind kind = Kind::symbol;
  /// In lower case.
  std::string text = {};
  /// Whether the token follows the previous one with no space or tab between.
  bool touches = false;
  /// Where the token begins in the text.
  std::size_t offset = 0;

  [[nodiscard]] bool is(std::initializer_list<std::string_view> texts) const {
    // This runs very often, and comparing first letters avoids most calls to compare the rest.
    return std::ranges::any_of(texts, [&](std::string_view each) {
      return each.size() == text.size() && (each.empty() || each[0] == text[0]) && each == text;
    });
  }
  [[nodiscard]] bool is_word() const { return kind == Kind::word; }
  [[nodiscard]] bool is_number() const { return kind == Kind::number; }

  /// Requires a number or a cell. A number too large for an `int` is off every board.
  [[nodiscard]] CellName name() const;
};

/// The mark that the word `x` or `o` names.
inline std::optional<Mark> mark_of(const Token& token) {
  if (!token.is({"x", "o"})) return std::nullopt;
  return token.text == "x" ? Mark::x : Mark::o;
}

/// The tokens of a text. An index beyond either end gives an empty symbol, so looking ahead is
/// safe.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  const Token& operator[](std::size_t index) const {
    return index < tokens_.size() ? tokens_[index] : beyond_;
  }

 private:
  std::vector<Token> tokens_;
  Token beyond_;
};

}  // namespace noughts
