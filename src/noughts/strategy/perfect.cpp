#include "noughts/strategy/perfect.hpp"

namespace noughts {

Choice Perfect::choose(Position position) const {
  return any_of(minimax_.appraise(position).best_cells(), "minimax");
}

}  // namespace noughts
