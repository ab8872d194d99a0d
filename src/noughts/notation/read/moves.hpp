#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read_position.hpp"

namespace noughts {

struct MoveList {
  /// All on the board, but not yet known to be legal.
  std::vector<Cell> cells;
  /// Who made the first of them, if the list says.
  std::optional<Mark> first;
  std::vector<std::string> guesses;
};

/// Reads moves as cells or (row, column) pairs, in any punctuation, with or without their marks.
Result<MoveList> read_moves(std::string_view text, const ReadOptions& options = {});

}  // namespace noughts
