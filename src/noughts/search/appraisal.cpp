#include "noughts/search/appraisal.hpp"

#include <algorithm>

namespace noughts {

Outcome Appraisal::best() const {
  return std::ranges::max(moves, {}, &MoveOutcome::outcome).outcome;
}

Outcome Appraisal::of(Cell cell) const {
  return std::ranges::find(moves, cell, &MoveOutcome::cell)->outcome;
}

Cells Appraisal::best_cells() const {
  const Outcome top = best();
  Cells cells = 0;
  for (const auto& [cell, outcome] : moves) cells |= outcome == top ? only(cell) : 0;
  return cells;
}

Cells Appraisal::cells_worth(Value at_least) const {
  Cells cells = 0;
  for (const auto& [cell, outcome] : moves) cells |= outcome.value >= at_least ? only(cell) : 0;
  return cells;
}

}  // namespace noughts
