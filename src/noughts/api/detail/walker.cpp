#include "noughts/api/detail/walker.hpp"

#include <algorithm>

#include "noughts/api/detail/entrants.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/match/seat.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts::api {

Walker::Walker(const Geometry& board, const WalkLimits& limits, std::optional<std::uint64_t> seed,
               const Control& control)
    : board_(board), limits_(limits), rng_(seed_or_fresh(seed)), control_(control) {}

Survey Walker::survey(const Entrant& entrant, Mark side, GameGraph::Opponent opponent) {
  using enum Player::Depends;
  Progress progress{.unit = "position", .player = entrant.name, .side = side};
  control_.report(progress);
  std::unique_ptr player = entrant.make_player();
  Seat seat(*player);
  const Player::Depends depends = player->move_depends();
  Subject subject{.ask = [&](Game game) { return seat.take_turn(game, rng_); },
                  .is_ready = player->get_ready(),
                  .sees_moves = depends != on_position};
  if (depends == on_game && !player->can_be_led()) subject.restart = [&] { seat.leave_game(); };
  if (depends == on_match)
    subject.restart = [&] { seat = Seat(*(player = entrant.make_player())); };

  const SurveyPlan plan{.budget = limits_.budget,
                        .most_asks_per_position = limits_.repeats,
                        .position_limit = position_limit(false),
                        .opponent = std::move(opponent),
                        .stop = control_.stop,
                        .on_progress = [&](std::uint64_t positions, std::uint64_t answers) {
                          progress.done = positions;
                          progress.answers = answers;
                          control_.report(progress);
                        }};
  Survey found = require(noughts::survey(subject, board_, side, plan));
  throw_if_stopped(control_.stop);
  return found;
}

SideCheck Walker::check(const Entrant& entrant, Mark side) {
  const SharedPolicy known = entrant.policy ? entrant.policy : entrant.book;
  if (!known) return check(entrant, survey(entrant, side));
  const Watch watching = watch(entrant, side);
  std::uint64_t asked = 0;
  const SharedPolicy counted = watched(known, [&] { watching.on_progress(++asked, 0); });
  SideCheck result =
      judge(require(graph_of(*counted, side, position_limit(entrant.is_slow()))), watching);
  if (!entrant.policy) result.odds.reset();
  return result;
}

SideCheck Walker::check(const Entrant& entrant, const Survey& survey) const {
  SideCheck result = judge(survey, watch(entrant, survey.graph.side()));
  // Only its first game was walked, and that proves nothing of later ones.
  if (entrant.move_depends() == Player::Depends::on_match) {
    result.verdict = std::min(result.verdict, Verdict::no_loss_found);
    result.odds.reset();
  }
  return result;
}

Odds Walker::odds(const Entrant& x, const Entrant& o) const {
  Progress progress{.unit = "position"};
  const auto count = [&] {
    ++progress.done;
    control_.report(progress);
  };
  return require(exact_odds(*watched(x.policy, count), *watched(o.policy, count),
                            position_limit(x.is_slow() || o.is_slow())));
}

std::size_t Walker::position_limit(bool slow) const {
  constexpr std::size_t slow_default = 5000;
  return limits_.max_positions.value_or(slow ? slow_default : default_position_limit);
}

Watch Walker::watch(const Entrant& entrant, Mark side) const {
  return {control_.stop, [this, &entrant, side](std::uint64_t done, std::uint64_t total) {
            control_.report({"position", done, total, entrant.name, side});
          }};
}

}  // namespace noughts::api
