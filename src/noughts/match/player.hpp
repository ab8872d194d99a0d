#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "noughts/game/game.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {

/// Something that plays games one after another. Unlike a policy it may remember, and may fail.
class Player {
 public:
  virtual ~Player() = default;

  /// Requires an unfinished game. The caller checks that the move is legal.
  virtual Result<Cell> move(const Game& game, Rng& rng) = 0;
};

/// Makes a player that has seen no game yet.
using PlayerFactory = std::function<std::unique_ptr<Player>()>;

class PolicyPlayer final : public Player {
 public:
  explicit PolicyPlayer(SharedPolicy policy) : policy_(std::move(policy)) {}

  Result<Cell> move(const Game& game, Rng& rng) override {
    return draw_move(policy_->choose(game.position()), rng).cell;
  }

 private:
  SharedPolicy policy_;
};

/// Has `player` make the next move of `game`. On a failure the game is unchanged.
inline Result<Cell> take_turn(Player& player, Game& game, Rng& rng) {
  return player.move(game, rng).and_then(
      [&](Cell cell) { return game.play(cell).map([&] { return cell; }); });
}

}  // namespace noughts
