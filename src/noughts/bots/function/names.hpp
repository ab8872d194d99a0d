#pragma once

#include <cstdint>
#include <string_view>

namespace noughts {

/// What a programmer most likely means by a name.
enum class Meaning : std::uint8_t {
  unknown,
  board,
  /// The computer's mark, as in `aiPlayer`.
  own,
  opponent,
  /// A mark of either side's, as in `player` or `letter`.
  mark,
  /// The mark of whoever is to move.
  turn,
  x,
  o,
  empty,
  depth,
  maximising,
  alpha,
  beta,
  free_cells,
  /// A flag for each cell, which is set if the cell is free.
  mask,
  info,
  observation,
  configuration
};

/// Of `ai_player`, `huPlayer` or `self.BOARD`.
Meaning meaning_of(std::string_view name);

}  // namespace noughts
