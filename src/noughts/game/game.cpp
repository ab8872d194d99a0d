#include "noughts/game/game.hpp"

#include <string>

namespace noughts {

Result<void> check_move(const Geometry& geometry, Position position, Cell cell) {
  if (geometry.status(position) != Status::ongoing) return failure("the game is already over");
  if (cell < 0 || cell >= geometry.size()) {
    return failure("there is no cell " + std::to_string(cell) + "; cells run from 0 to " +
                   std::to_string(geometry.size() - 1));
  }
  if (contains(position.taken(), cell))
    return failure("cell " + std::to_string(cell) + " is taken");
  return {};
}

Result<void> Game::play(Cell cell) {
  if (Result<void> legal = check_move(geometry_, position_, cell); !legal) return legal;
  play_legal(cell);
  return {};
}

void Game::play_legal(Cell cell) {
  position_ = position_.after(cell);
  record_.add(cell);
  record_.set_status(geometry_.status(position_));
}

Game Game::rewound_to(int plies) const {
  Game earlier(geometry_);
  for (const Cell cell : record_.moves().first(plies)) earlier.play_legal(cell);
  return earlier;
}

Game game_leading_to(const Geometry& geometry, Position position) {
  Game game(geometry);
  while (game.position().plies() < position.plies()) {
    game.play_legal(lowest(position.held_by(game.position().to_move()) & ~game.position().taken()));
  }
  return game;
}

}  // namespace noughts
