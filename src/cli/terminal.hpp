#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

#include "noughts/game/score.hpp"

namespace noughts::cli {

/// Whether a person is watching `stream`, on a terminal that can redraw a line.
bool is_terminal(std::FILE* stream);

enum class Style : std::uint8_t { bold, faint, underlined, red, green, yellow, blue, magenta };

/// For stdout. Unchanged unless that is a terminal and `NO_COLOR` is unset.
std::string styled(Style style, std::string_view text);

/// In terminal columns, not counting style codes.
std::size_t display_width(std::string text);

/// One line on stderr, escaped, since a message may quote anything.
void complain(std::string_view message) noexcept;

/// Throws if stdout could not be written.
void flush_output();

/// `1,234,567`.
std::string grouped(std::uint64_t number);

/// `1 game`, `2 games`.
std::string counted(std::uint64_t number, std::string_view noun);

/// `50 games`, or `20 games of 50 (interrupted)`.
std::string games_played(std::uint64_t played, std::uint64_t planned);

/// `2 wins, 1 draw, 0 losses`.
std::string score_words(const Score& score);

/// `95.83%`. Never rounds a mere chance to 0% or 100%.
std::string percent(double share);

}  // namespace noughts::cli
