#pragma once

#include <memory>
#include <vector>

#include "noughts/game/game.hpp"
#include "noughts/strategy/habits.hpp"

namespace noughts {

/// Plays the best safe response to the habits that one opponent has shown so far. It is
/// `BestResponse`'s sum, in floating point and redone only where a game has changed it.
class Learner {
 public:
  /// Bytes that one needs on 3x3 for a long match against random play, with some to spare.
  static constexpr std::size_t usual_growth = 24U << 10U;

  explicit Learner(std::shared_ptr<const SafeMoves> safe_moves);

  /// Requires an unfinished position.
  [[nodiscard]] Cell choose(Position position);

  /// Notes the opponent's moves in a game where the learner played `own`.
  void learn(const GameRecord& game, Mark own);

 private:
  using Id = SafeMoves::Id;

  const SafeMoves::MoveInfo& best_move(Id node);
  double points_if_waiting(Id node);
  double points_if_moving(Id node);
  void reconsider(Id node);

  std::shared_ptr<const SafeMoves> safe_moves_;
  Habits habits_;
  /// By rank: the points expected with the opponent to move there, or below 0 until worked out.
  std::vector<float> expected_;
};

}  // namespace noughts
