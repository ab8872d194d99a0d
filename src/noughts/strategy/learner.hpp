#pragma once

#include <memory>
#include <vector>

#include "noughts/game/game.hpp"
#include "noughts/strategy/habits.hpp"

namespace noughts {

/// Plays the best safe response to the habits that one opponent has shown so far. It computes what
/// BestResponse does, but in floating point, and after each game only for the positions that the
/// game affects.
class Learner {
 public:
  /// The bytes that a learner comes to need on 3x3 in a long match against random play, with some
  /// to spare.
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
  /// For each node, by its rank: the points expected with the opponent to move there, or -1 if they
  /// must be worked out.
  std::vector<float> expected_;
};

}  // namespace noughts
