#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/setup.hpp"

/// notation/ turns boards and games into text, and text back into them. Its readers take a board as
/// people paste it, with no format to learn: `XO..X...O`, `[['X', 'O', None], ...]` and a grid
/// drawn with bars all give the same marks. Where a text allows two readings, a reader takes the
/// usual one and records a guess for the user to see, such as "read 1 as X and -1 as O". Where
/// neither is usual, it refuses the text and says why.
///
/// read/ has the readers of pasted text, and table/ those of CSV and JSON with a position in each
/// row.
namespace noughts {

/// The most bytes that a pasted position or game may have.
inline constexpr std::size_t max_input_size = std::size_t{64} * 1024;

struct ReadOptions {
  Geometry geometry = {};
  /// Whether cells, rows and columns count from 0 or 1. By default the text's numbers decide, and
  /// if they fit both ways it is 0.
  std::optional<int> base = {};
};

struct Reading {
  Marks marks = {};
  /// Each choice that the reader made where another was possible, for the user to see.
  std::vector<std::string> guesses = {};
  /// Whose turn the text says that it is, as in `O to move` or `"turn": "O"`.
  std::optional<Mark> to_move = {};
};

/// Reads a board as people paste it: a plain string, a drawn grid or a literal of some language.
/// Given a whole game, it returns the last position. It does not judge whether that is legal.
Result<Reading> read_position(std::string_view text, const ReadOptions& options = {});

}  // namespace noughts
