#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "noughts/os/text_lines.hpp"

namespace noughts::cli {

/// Stdin, piece by piece. Stdout is flushed before every wait, so whoever is at the other end has
/// seen the answers so far.
ByteSource input_bytes(const std::stop_token& stop);

/// The same line by line, in constant memory.
class Input {
 public:
  explicit Input(const std::stop_token& stop);

  /// The next line, or nothing at the end of input or once stopped. A line over 64 KiB is cut to
  /// just over that, so that the caller can tell that it was too long.
  std::optional<std::string_view> next_line();

 private:
  std::stop_token stop_;
  TextLines lines_;
};

/// The text of an argument that holds a position or moves, where `-` stands for stdin.
std::string pasted_text(const std::string& argument, const std::stop_token& stop);

/// Whether stdin was given something to read. It takes none of it.
bool has_piped_input();

}  // namespace noughts::cli
