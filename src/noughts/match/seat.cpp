#include "noughts/match/seat.hpp"

#include <algorithm>

#include "noughts/match/referee.hpp"

namespace noughts {

OrFault<Cell> Seat::take_turn(Game& game, Rng& rng, RngWatch* watch) {
  const Mark own = game.position().to_move();
  MoveRequest request{.rng = rng, .watch = watch};
  tell(game.record(), own);
  OrFault<Cell> cell = noughts::take_turn(*player_, game, request);
  if (cell) tell(game.record(), own);
  return cell;
}

OrFault<Cell> Seat::ask(const AnyGame& game, MoveRequest& request) {
  tell(game.record(), game.to_move());
  return player_->move_for(game, request);
}

void Seat::finish(const AnyGame& game, Mark own) {
  tell(game.record(), own);
  if (const Game* plain = game.plain()) player_->review(*plain, own);
  leave_game();
}

void Seat::tell(const GameRecord& record, Mark own) {
  const std::span moves = record.moves();
  const bool follows =
      own_ == own && std::ranges::mismatch(told_.moves(), moves).in1 == told_.moves().end();
  if (!follows) {
    told_ = {};
    own_ = own;
    player_->on_new_game(own);
  }
  for (std::size_t ply = told_.moves().size(); ply < moves.size(); ++ply) {
    told_.add(moves[ply]);
    player_->on_move_made(ply % 2 == 0 ? Mark::x : Mark::o, moves[ply]);
  }
}

}  // namespace noughts
