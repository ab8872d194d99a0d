#pragma once

#include <cstddef>

namespace noughts {

/// Follows the strings and brackets of JSON, one character at a time, without parsing it. It is for
/// text that a parser cannot take: a stream to be cut into rows, JSON with Python's `NaN` in it, or
/// an object that must be copied as it was written.
///
/// After `{"a": [1, "]` the depth is 2, since the last bracket is in a string.
class JsonScanner {
 public:
  void take(char symbol) {
    if (symbol == '"' && !is_escaped_) in_string_ = !in_string_;
    is_escaped_ = in_string_ && symbol == '\\' && !is_escaped_;
    if (in_string_) return;
    if (symbol == '{' || symbol == '[') ++depth_;
    if ((symbol == '}' || symbol == ']') && depth_ > 0) --depth_;
  }

  /// Gives up a string that was never closed.
  void leave_string() { in_string_ = is_escaped_ = false; }

  /// True after a string's opening quote, and false again after its closing quote.
  [[nodiscard]] bool in_string() const { return in_string_; }
  /// How many brackets are open.
  [[nodiscard]] std::size_t depth() const { return depth_; }

 private:
  std::size_t depth_ = 0;
  bool in_string_ = false;
  bool is_escaped_ = false;
};

}  // namespace noughts
