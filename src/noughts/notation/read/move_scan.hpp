#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/position.hpp"
#include "noughts/game/result.hpp"

namespace noughts {

/// The numbers of a move list that name cells, rows or columns, and what stands between them.
struct MoveScan {
  struct Number {
    std::string_view digits;
    /// The punctuation since the number before, without spaces. `#` stands for words that begin a
    /// move.
    std::string gap;
    std::optional<Mark> mark;
  };

  std::vector<Number> numbers;
  /// A mark after the last number, which means that marks follow their moves.
  std::optional<Mark> last_mark;
  /// Whether labels put each column before its row.
  bool column_first = false;
};

/// Passes over move numbers and words such as `plays`. The result points into `text`.
Result<MoveScan> scan_moves(std::string_view text);

}  // namespace noughts
