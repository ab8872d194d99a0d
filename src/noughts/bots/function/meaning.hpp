#pragma once

#include <cstdint>
#include <string_view>

namespace noughts {

/// What a programmer most likely means by the name of a variable or a parameter. The order matters,
/// since callers test for ranges such as `own` to `o`.
enum class Meaning : std::uint8_t {
  unknown,
  board,
  /// The computer's mark, as in `aiPlayer`.
  own,
  opponent,
  /// A mark that could be either side's, as in `player` or `letter`.
  mark,
  /// The mark of whoever is to move.
  turn,
  x,
  o,
  /// What a free cell holds.
  empty,
  depth,
  /// The flag that says whose turn it is in a minimax, as in `isMaximizing`.
  maximising,
  alpha,
  beta,
  free_cells,
  /// A flag for each cell, which is set if the cell is free.
  mask,
  /// Gymnasium's `info`, and the observation and configuration that Kaggle passes.
  info,
  observation,
  configuration
};

/// Goes by the words in the last part of the name: `ai_player` is `own`, `huPlayer` is `opponent`,
/// and `self.BOARD` is `board`.
Meaning meaning_of(std::string_view name);

}  // namespace noughts
