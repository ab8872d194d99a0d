#include "noughts/api/check/walker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/api/check/replay.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/bots/program/levels.hpp"
#include "noughts/bots/program/program_player.hpp"
#include "noughts/os/threads.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts::api {
namespace {

// Whether it can be asked about any position, without a game that leads there from the start.
bool can_be_asked_anywhere(const Player& player) {
  using enum Player::Depends;
  return player.move_depends() == on_position ||
         (player.move_depends() == on_game && player.can_be_led());
}

}  // namespace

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
                  .sees_moves = depends != on_position,
                  .last_rng_use = [&] { return witness.last_rng_use(); }};
  if (steers_) subject.steer = [&] { witness.steer(); };
  if (depends == on_match) {
    subject.restart = [&] { witness.renew(); };
  } else if (!can_be_asked_anywhere(witness.player())) {
    subject.restart = [&] { witness.seat().leave_game(); };
  }
  if (entrant.is_outside) subject.renew = [&] { witness.renew(); };
  if (entrant.is_outside && !subject.restart) {
    subject.confirm = [&](GameGraph& graph) {
      confirm(graph, witness.logs(), entrant, rng_, control_.stop);
    };
  }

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
  if (found.rng_use == RngUse::some) found.chance_in_words = witness.take_drawn().in_words();
  return found;
}

std::vector<SurveyedSide> Walker::survey_sides(const Entrant& entrant,
                                               const std::vector<Mark>& sides) {
  std::vector<SurveyedSide> surveyed;
  for (const Mark side : sides) {
    Survey found = survey(entrant, side);
    SideCheck result = judge(found, watch(entrant, side));
    // Only its first game was walked, and that proves nothing of later ones.
    if (entrant.move_depends() == Player::Depends::on_match) {
      result.verdict = std::min(result.verdict, Verdict::no_loss_found);
      result.odds.reset();
    }
    surveyed.push_back({std::move(found), std::move(result)});
  }
  if (entrant.is_outside && can_be_asked_anywhere(*entrant.make_player()))
    play_series(surveyed, entrant, limits_, rng_, control_.stop);
  return surveyed;
}

std::vector<SideCheck> Walker::check(const Entrant& entrant, const std::vector<Mark>& sides) {
  std::vector<SideCheck> checks;
  if (entrant.policy || entrant.safe_moves) {
    for (const Mark side : sides) checks.push_back(check_policy(entrant, side));
  } else {
    for (SurveyedSide& side : survey_sides(entrant, sides)) checks.push_back(std::move(side.check));
  }
  return checks;
}

SideCheck Walker::check_policy(const Entrant& entrant, Mark side) const {
  const SharedPolicy known = entrant.policy ? entrant.policy : entrant.safe_moves;
  const Watch watching = watch(entrant, side);
  std::uint64_t asked = 0;
  const SharedPolicy counted = watched(known, [&] { watching.on_progress(++asked, 0); });
  SideCheck result =
      judge(require(graph_of(*counted, side, position_limit(entrant.is_slow()))), watching);
  if (!entrant.policy) result.odds.reset();
  return result;
}

WalkPlan Walker::walk_plan(const Entrant& entrant, std::optional<Mark> side, bool has_all_cores) {
  constexpr unsigned most_tables = 4;
  return {
      .side = side,
      .seed = rng_.next(),
      .drivers = has_all_cores ? std::clamp(thread_count(0), 1U, most_tables) : 1,
      .budget = entrant.program->program().budget,
      .on_progress = [this, &entrant](Mark walked, const Sample& sample) {
        control_.report({"position", sample.positions, 0, entrant.name, walked, sample.answers});
      }};
}

void Walker::check_program(const Entrant& entrant, std::optional<Mark> side, bool has_all_cores,
                           CheckReport& report) {
  ProgramCheck found =
      noughts::check_program(entrant.program->program(), walk_plan(entrant, side, has_all_cores));
  report.sides = std::move(found.sides);
  report.setups = std::move(found.setups);
  std::ranges::move(found.assumptions, std::back_inserter(report.assumptions));
  if (found.reason) throw Failure(*found.reason);
}

ProgramWalk Walker::walk_program(const Entrant& entrant, Mark side,
                                 const GameGraph::Opponent& opponent) {
  require_side(entrant, side);
  WalkPlan plan = walk_plan(entrant, side, true);
  plan.opponent = opponent;
  plan.time_if_defeated = plan.budget.budget;
  plan.is_thorough_if_defeated = true;
  plan.steers = false;
  ProgramWalk found = noughts::walk_program(entrant.program->drivers().at(side), plan);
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
