#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/fault_report.hpp"
#include "cli/inspector.hpp"
#include "cli/interrupt.hpp"
#include "cli/odds_report.hpp"
#include "cli/table.hpp"
#include "noughts/notation/text.hpp"
#include "noughts/strategy/best_response.hpp"

namespace noughts::cli {
namespace {

constexpr std::string_view advice = "sample with 'noughts match'";

// An outside bot becomes a policy by being asked wherever `opponent` can lead it.
SharedPolicy policy_of(const Entrant& entrant, Mark side, const SharedPolicy& opponent,
                       const Arguments& arguments) {
  if (entrant.policy) return entrant.policy;
  if (!entrant.is_outside) {
    refuse(fmt::format("{} {}, so it has no exact odds; {}", entrant.name,
                       entrant.repertoire ? "changes as it learns" : "searches at random", advice));
  }
  const Interrupt interrupt;
  const Entrant stoppable = require(find_entrant(entrant.name, arguments, interrupt.token()));
  const Survey survey =
      Inspector(arguments, arguments.board(), interrupt.token()).survey(stoppable, side, opponent);
  if (const std::optional fault = check(survey).first_fault) {
    complain_of(entrant.name, fault->first, fault->second);
    throw Failure(ExitCode::bad, "a faulty bot has no odds");
  }
  SharedPolicy policy = fixed_policy_of(survey.graph);
  if (!policy) {
    refuse(
        fmt::format("{} varies: it gave different moves in the same position, and asking cannot "
                    "show its exact chances; {}",
                    entrant.name, advice));
  }
  return policy;
}

// The most points a game that `side` could expect from `opponent` without risking a loss.
std::optional<Fraction> ceiling(const Entrant& opponent, Mark side) {
  if (!opponent.policy || opponent.policy->geometry().size() > BestResponse::max_board_size)
    return std::nullopt;
  return BestResponse(*opponent.policy).expected_points(side);
}

ExitCode run(const Arguments& arguments) {
  const Entrant x = entrant_for("A", arguments, {});
  const Entrant o = entrant_for("B", arguments, {});
  const SharedPolicy x_policy = policy_of(x, Mark::x, o.policy, arguments);
  const SharedPolicy o_policy = policy_of(o, Mark::o, x_policy, arguments);
  const Result<Odds> odds =
      exact_odds(*x_policy, *o_policy, position_limit(arguments, x.is_slow() || o.is_slow()));
  if (!odds) refuse(fmt::format("{}; {}, or raise --max-positions", odds.error().message, advice));

  Json json = to_json(*odds);
  std::vector<Row> points{{"Points a game", "Expected", "Ceiling", "Exactly"}};
  for (const Mark side : {Mark::x, Mark::o}) {
    const std::optional most = ceiling(side == Mark::x ? o : x, side);
    if (!most) continue;
    const Fraction expected = odds->wins_of(side) + (odds->draws / 2);
    json.set(side == Mark::x ? "x_ceiling" : "o_ceiling", most->get_str());
    points.push_back(
        {fmt::format("{} ({})", letter(side), printable((side == Mark::x ? x : o).name)),
         fmt::format("{:.4f}", expected.get_d()), fmt::format("{:.4f}", most->get_d()),
         most->get_str()});
  }
  if (arguments.json()) {
    print_json(json);
    return ExitCode::good;
  }
  const auto row = [](const std::string& label, const Fraction& chance) {
    return Row{label, percent(chance), chance.get_str()};
  };
  print_table({{"Result", "Chance", "Exactly"},
               row(fmt::format("X wins ({})", printable(x.name)), odds->x_wins),
               row(fmt::format("O wins ({})", printable(o.name)), odds->o_wins),
               row("Draws", odds->draws)},
              "lrl");
  if (points.size() > 1) {
    fmt::print("\n");
    print_table(points, "lrrl");
    fmt::print("The ceiling is the best response to that opponent that never risks a loss.\n");
  }
  return ExitCode::good;
}

}  // namespace

Command odds_command() {
  return {.name = "odds",
          .summary = "Compute the exact chances of a game between two players",
          .example = "odds clever random",
          .options = with_survey_options({{"A", "", "The player of X", "", Option::Count::required},
                                          {"B", "", "The player of O", "", Option::Count::required},
                                          board_option(),
                                          json_option()}),
          .run = run};
}

}  // namespace noughts::cli
