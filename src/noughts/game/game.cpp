#include "noughts/game/game.hpp"

#include <string>

namespace noughts {

Result<void> Game::play(Cell cell) {
  if (over()) return failure("the game is already over");
  if (cell < 0 || cell >= geometry_.size()) {
    return failure("there is no cell " + std::to_string(cell) + "; cells run from 0 to " +
                   std::to_string(geometry_.size() - 1));
  }
  if (contains(position_.taken(), cell)) {
    return failure("cell " + std::to_string(cell) + " is taken");
  }
  position_ = position_.after(cell);
  record_.add(cell);
  record_.set_status(geometry_.status(position_));
  return {};
}

}  // namespace noughts
