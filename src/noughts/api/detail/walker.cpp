#include "noughts/api/detail/walker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "noughts/api/detail/entrants.hpp"
#include "noughts/api/detail/replay.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/bots/whole/levels.hpp"
#include "noughts/bots/whole/program_player.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts::api {

Walker::Walker(const Geometry& board, const WalkLimits& limits, std::optional<std::uint64_t> seed,
               const Control& control)
    : board_(board), limits_(limits), rng_(seed_or_fresh(seed)), control_(control) {}

Survey Walker::survey(const Entrant& entrant, Mark side, const GameGraph::Opponent& opponent) {
  const std::size_t assumptions = entrant.facts().assumptions.size();
  Survey found = survey_once(entrant, side, opponent);
  // What was learnt on the way, of how to read the bot, puts its earlier answers in doubt.
  if (entrant.facts().assumptions.size() == assumptions) return found;
  return survey_once(entrant, side, opponent);
}

Survey Walker::survey_once(const Entrant& entrant, Mark side, const GameGraph::Opponent& opponent) {
  using enum Player::Depends;
  Progress progress{.unit = "position", .player = entrant.name, .side = side};
  control_.report(progress);
  Witness witness(entrant, rng_);
  const Player::Depends depends = witness.player().move_depends();
  Subject subject{.ask = [&](const Game& game) { return witness.ask(game); },
                  .is_ready = witness.player().get_ready(),
                  .sees_moves = depends != on_position};
  if (depends == on_game && !witness.player().can_be_led())
    subject.restart = [&] { witness.seat().leave_game(); };
  if (depends == on_match) subject.restart = [&] { witness.renew(); };
  if (entrant.is_outside) subject.renew = [&] { witness.renew(); };

  const SurveyPlan plan{.budget = limits_.budget,
                        .most_asks_per_position = limits_.repeats,
                        .position_limit = position_limit(false),
                        .opponent = opponent,
                        .stop = control_.stop,
                        .on_progress = [&](std::uint64_t positions, std::uint64_t answers) {
                          progress.done = positions;
                          progress.answers = answers;
                          control_.report(progress);
                        }};
  Survey found = require(noughts::survey(subject, board_, side, plan));
  throw_if_stopped(control_.stop);
  if (entrant.is_outside && !subject.restart)
    confirm(found.graph, witness.logs(), entrant, rng_, control_.stop);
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

TourPlan Walker::tour_plan(const Entrant& entrant, std::optional<Mark> side, bool has_all_cores) {
  constexpr unsigned most_tables = 4;
  return {
      .side = side,
      .seed = rng_.next(),
      .tables =
          has_all_cores ? std::clamp(std::thread::hardware_concurrency(), 1U, most_tables) : 1,
      .allowance = entrant.program->program().allowance,
      .on_progress = [this, &entrant](Mark walked, const Sample& sample) {
        control_.report({"position", sample.positions, 0, entrant.name, walked, sample.answers});
      }};
}

void Walker::check_program(const Entrant& entrant, std::optional<Mark> side, bool has_all_cores,
                           CheckReport& report) {
  ProgramCheck found =
      noughts::check_program(entrant.program->program(), tour_plan(entrant, side, has_all_cores));
  report.sides = std::move(found.sides);
  report.setups = std::move(found.setups);
  std::ranges::move(found.assumptions, std::back_inserter(report.assumptions));
  if (found.reason) throw Failure(*found.reason);
}

Tour Walker::tour(const Entrant& entrant, Mark side, const GameGraph::Opponent& opponent) {
  require_side(entrant, side);
  TourPlan plan = tour_plan(entrant, side, true);
  plan.opponent = opponent;
  plan.time_if_defeated = plan.allowance.budget;
  plan.is_thorough_if_defeated = true;
  plan.steers = false;
  Tour found = noughts::tour(entrant.program->seating().at(side), plan);
  if (found.sides.empty()) refuse(fmt::format("{} would not play {}", entrant.name, letter(side)));
  return found;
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
