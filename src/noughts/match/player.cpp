#include "noughts/match/player.hpp"

#include "noughts/base/failure.hpp"
#include "noughts/os/work_timer.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts {

OrFault<Cell> Player::move_for(const AnyGame& game, MoveRequest& request) {
  if (game.plain() == nullptr) refuse("a player for ultimate must have its own move_for");
  return move(*game.plain(), request.rng);
}

OrFault<Cell> PolicyPlayer::move_for(const AnyGame& game, MoveRequest& request) {
  const WorkTimer timer(request.limit.has_value(), request.taken);
  return Player::move_for(game, request);
}

OrFault<Cell> PolicyPlayer::move(const Game& game, Rng& rng) {
  try {
    return draw_move(checked_choice(*policy_, game.position()), rng).cell;
  } catch (const Failure& failure) {
    if (failure.error().cause != Error::Cause::player) throw;
    return fault(Fault::Kind::illegal_move, failure.what());
  }
}

}  // namespace noughts
