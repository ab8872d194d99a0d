#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace noughts {

/// A value in the syntax that most languages share: words, strings, and lists in any brackets.
struct Literal {
  bool is_list = false;
  bool is_quoted = false;
  /// The word, or the string without its quotes. Empty for a list.
  std::string text = {};
  std::vector<Literal> items = {};
  /// What stood before `:`, `=` or `=>`. It has one element at most, and is a vector only because a
  /// struct cannot hold itself.
  std::vector<Literal> key = {};
  /// The value's offsets in the text, without its key.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// False for a list whose closing bracket is missing.
  bool is_closed = true;
};

/// Parses the whole text as one list. It never fails: the names of calls, comments and stray
/// closing brackets are dropped, and open lists end with the text.
Literal parse_literal(std::string_view text);

/// The item of `object` that has this key, which is given in lower case. Null if there is none.
const Literal* member(const Literal& object, std::string_view key);

/// The text of a word or string, also inside brackets, as in `[X]` or `Some(X)`. `[ ]` gives "".
std::optional<std::string> single_value(const Literal& literal);

}  // namespace noughts
