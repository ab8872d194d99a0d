#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "noughts/game/fault.hpp"
#include "noughts/game/game.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {

/// Something that plays games one after another. Unlike a policy it may remember, and may fail.
class Player {
 public:
  virtual ~Player() = default;

  /// Requires an unfinished game. The caller checks that the move is legal. After a fault the
  /// player must still be fit to ask again.
  virtual OrFault<Cell> move(const Game& game, Rng& rng) = 0;

  /// Does ahead what would make the first move slow. False if it cannot tell that from moving.
  virtual bool get_ready() { return true; }

  /// Shows it a game that has ended, by a forfeit too, in which it played `own`.
  virtual void review(const Game& /*game*/, Mark /*own*/) {}
};

/// Makes a player that has seen no game yet. Threads may share one.
using PlayerFactory = std::function<std::unique_ptr<Player>()>;

class PolicyPlayer final : public Player {
 public:
  explicit PolicyPlayer(SharedPolicy policy) : policy_(std::move(policy)) {}

  OrFault<Cell> move(const Game& game, Rng& rng) override {
    return draw_move(policy_->choose(game.position()), rng).cell;
  }

 private:
  SharedPolicy policy_;
};

}  // namespace noughts
