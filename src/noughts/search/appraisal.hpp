#pragma once

#include <vector>

#include "noughts/game/cells.hpp"
#include "noughts/search/outcome.hpp"

namespace noughts {

struct MoveOutcome {
  Cell cell = 0;
  /// For the side that plays it, counting the move itself.
  Outcome outcome;
};

/// Where each move of an unfinished position leads under best play.
struct Appraisal {
  /// One for each free cell, lowest first.
  std::vector<MoveOutcome> moves;
  /// If this is false, wins and losses are proved but their `plies` are all 0.
  bool has_distances = true;

  [[nodiscard]] Outcome best() const;
  /// Requires a free cell.
  [[nodiscard]] Outcome of(Cell cell) const;
  [[nodiscard]] Cells best_cells() const;
  [[nodiscard]] Cells cells_worth(Value at_least) const;
};

}  // namespace noughts
