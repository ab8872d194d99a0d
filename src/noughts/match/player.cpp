#include "noughts/match/player.hpp"

#include "noughts/base/failure.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts {

OrFault<Cell> PolicyPlayer::move(const Game& game, Rng& rng) {
  try {
    return draw_move(checked_choice(*policy_, game.position()), rng).cell;
  } catch (const Failure& failure) {
    if (failure.error().cause != Error::Cause::player) throw;
    return fault(Fault::Kind::illegal_move, failure.what());
  }
}

}  // namespace noughts
