#include "noughts/strategy/perfect.hpp"

namespace noughts {

Choice Perfect::choose(Position position) const {
  return any_of(best_moves_.of(position), "minimax");
}

}  // namespace noughts
