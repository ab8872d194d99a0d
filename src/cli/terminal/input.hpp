#pragma once

#include <array>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "noughts/base/line_buffer.hpp"

namespace noughts::cli {

/// Stdin, in constant memory. Stdout is flushed before every wait, so whoever is at the other end
/// has seen the answers so far.
class Input {
 public:
  explicit Input(std::stop_token stop);

  /// Nothing at the end of input, or once stopped. A line over 64 KiB comes cut, but still over.
  std::optional<std::string_view> next_line();

  /// All that is left, or just enough of it to be over 64 KiB.
  std::string rest();

 private:
  bool fill();

  std::stop_token stop_;
  LineBuffer lines_;
  std::array<char, 16'384> buffer_{};
  std::string_view unread_;
  bool ended_ = false;
};

/// The text of an argument that holds a position or moves, where `-` stands for stdin.
std::string pasted_text(const std::string& argument, const std::stop_token& stop);

}  // namespace noughts::cli
