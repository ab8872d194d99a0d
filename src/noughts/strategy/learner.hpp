#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "noughts/game/game.hpp"
#include "noughts/strategy/habits.hpp"

namespace noughts {

/// Plays the best safe response to the habits that one opponent has shown so far. It is
/// `BestResponse`'s sum, in floating point and redone only where a game has changed it.
class Learner {
 public:
  explicit Learner(std::shared_ptr<const Book> book);

  /// Requires an unfinished position.
  [[nodiscard]] Cell choose(Position position);

  /// Notes the opponent's moves in a game where the learner played `own`.
  void learn(const GameRecord& game, Mark own);

 private:
  using Id = Book::Id;

  const Book::Move& best_move(Id node);
  double points_if_waiting(Id node);
  double points_if_moving(Id node);
  void reconsider(Id node);

  std::shared_ptr<const Book> book_;
  Habits habits_;
  /// By node: the points expected with the opponent to move there, once worked out.
  std::vector<std::optional<float>> expected_;
};

}  // namespace noughts
