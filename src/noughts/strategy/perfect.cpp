#include "noughts/strategy/perfect.hpp"

namespace noughts {

Choice Perfect::choose(Position position) const {
  const Outcome best = minimax_.outcome(position);
  Cells equals = 0;
  for (const Cell cell : EachCell(geometry().free(position))) {
    if (minimax_.outcome_of_move(position, cell) == best) equals |= only(cell);
  }
  return any_of(equals, "minimax");
}

}  // namespace noughts
