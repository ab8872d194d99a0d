#include "noughts/match/referee.hpp"

#include "noughts/match/seat.hpp"

namespace noughts {

OrFault<Cell> take_turn(Player& player, Game& game, Rng& rng) {
  OrFault<Cell> cell = player.move(game, rng);
  if (!cell) return cell;
  const Result<void> played = game.play(*cell);
  if (!played) return fault(Fault::Kind::illegal_move, played.error().message);
  return cell;
}

std::optional<PlayedGame> play_game(const Geometry& geometry, Player& x, Player& o, Rng& rng,
                                    const std::stop_token& stop) {
  Game game(geometry);
  Seat x_seat(x);
  Seat o_seat(o);
  OrFault<Cell> turn = 0;
  while (turn && !game.over()) {
    turn = (game.position().to_move() == Mark::x ? x_seat : o_seat).take_turn(game, rng);
    if (stop.stop_requested()) return std::nullopt;
  }
  x_seat.finish(game, Mark::x);
  o_seat.finish(game, Mark::o);
  PlayedGame played{.record = game.record()};
  if (!turn) {
    played.fault = std::move(turn.error());
    played.record.set_status(won_by(other(game.position().to_move())));
  }
  return played;
}

}  // namespace noughts
