#include "noughts/api/explain/replies.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "noughts/api/entrants.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/match/seat.hpp"
#include "noughts/notation/faults.hpp"

namespace noughts::api {
namespace {

// Plays one side's moves against the opponent. Each call of `play` is a new try, with fresh random
// numbers.
class Replier {
 public:
  Replier(const Entrant& opponent, const ReplyContext& context)
      : opponent_(opponent),
        context_(context),
        player_(opponent.make_player()),
        rng_(context.seed) {}

  [[nodiscard]] bool had_a_choice() const { return had_a_choice_; }

  Result<std::vector<Cell>> play(const MoveList& moves, bool opponent_begins) {
    Game game = game_leading_to(context_.board, context_.start.position);
    Seat seat(*player_);
    std::vector<std::string> replies;
    const auto reply = [&] {
      if (game.over()) return;
      had_a_choice_ = had_a_choice_ ||
                      (opponent_.policy && opponent_.policy->choose(game.position()).size() > 1);
      const OrFault<Cell> cell = seat.take_turn(game, rng_);
      throw_if_stopped(context_.stop);
      if (!cell) throw Failure(error_of(opponent_.name, cell.error(), game));
      replies.push_back(moves.numbering.name(*cell));
    };
    if (opponent_begins) reply();
    for (std::size_t index = 0; index < moves.cells.size(); ++index) {
      const Cell cell = moves.cells[index];
      if (!game.play(cell)) {
        return failure(
            fmt::format("your move {}, at {}, is illegal: {} after {} plays {}", index + 1,
                        moves.numbering.name(cell),
                        game.over() ? "the game is over" : "it is taken", opponent_.name,
                        replies.empty() ? "nothing" : fmt::to_string(fmt::join(replies, ", "))));
      }
      reply();
    }
    const std::span played = game.record().moves().subspan(context_.start.position.plies());
    return std::vector<Cell>(played.begin(), played.end());
  }

 private:
  const Entrant& opponent_;
  const ReplyContext& context_;
  std::unique_ptr<Player> player_;
  Rng rng_;
  bool had_a_choice_ = false;
};

}  // namespace

MoveList with_replies(const MoveList& moves, Mark own, const Entrant& opponent,
                      const ReplyContext& context, std::vector<Guess>& guesses) {
  if (moves.first.value_or(own) != own) {
    refuse(fmt::format("the moves are marked {}, but are said to be {}'s", letter(other(own)),
                       letter(own)));
  }
  if (context.board.status(context.start.position) != Status::ongoing)
    refuse("the game is over before the moves");
  require_side(opponent, context.start.shown(other(own)));

  // An opponent that plays at random may take a cell that the moves need later, so it gets several
  // tries.
  const int most_tries = opponent.is_slow() ? 20 : 1000;
  Replier replier(opponent, context);
  Result<std::vector<Cell>> cells = failure("");
  for (int tries = 0; !cells && tries < (replier.had_a_choice() ? most_tries : 1); ++tries)
    cells = replier.play(moves, context.start.to_move() != own);

  if (replier.had_a_choice()) {
    guesses.push_back(
        {fmt::format(
             "{} plays by chance, so this is only one game that fits your moves, by seed {}",
             opponent.name, context.seed),
         Error::Remedy::seed});
  } else if (!opponent.policy) {
    guesses.push_back({fmt::format(
        "{} was asked once for each reply, and may answer otherwise another time", opponent.name)});
  }
  return {.cells = require(std::move(cells)), .numbering = moves.numbering};
}

}  // namespace noughts::api
