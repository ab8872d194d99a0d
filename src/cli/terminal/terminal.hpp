#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

/// The command's dealings with a terminal: colour, lines of input, the progress line and Ctrl-C.
/// Each adapts when a pipe takes the terminal's place. For example, `styled(Style::red, "lost")`
/// has escape codes only if a person is watching stdout, and a ProgressLine prints nothing unless
/// one is watching stderr.
namespace noughts::cli {

/// Whether a person is watching `stream`, on a terminal that can redraw a line.
bool is_terminal(std::FILE* stream);

enum class Style : std::uint8_t { bold, faint, underlined, red, green, yellow, blue, magenta };

/// For stdout. Unchanged unless that is a terminal and `NO_COLOR` is unset.
std::string styled(Style style, std::string_view text);

/// In terminal columns: a Chinese character takes two, and a combining accent or a style code none.
std::size_t display_width(std::string text);

/// On stdout, as it is.
void print_line(std::string_view line);

/// One line on stderr, escaped, since a message may quote anything.
void complain(std::string_view message) noexcept;

/// Throws if stdout could not be written.
void flush_output();

}  // namespace noughts::cli
