#include <optional>

#include "cli/command.hpp"
#include "cli/entrant.hpp"
#include "cli/interrupt.hpp"
#include "cli/match_report.hpp"
#include "cli/output_file.hpp"
#include "cli/progress.hpp"
#include "cli/record.hpp"

namespace noughts::cli {
namespace {

// Odds over this many positions take a few hundredths of a second.
constexpr std::size_t cheap_position_limit = 20'000;

std::optional<Odds> cheap_odds(const Entrant& x, const Entrant& o) {
  Result<Odds> odds = exact_odds(*x.policy, *o.policy, cheap_position_limit);
  return odds ? std::optional(std::move(*odds)) : std::nullopt;
}

ExitCode run(const Arguments& arguments) {
  const Geometry geometry = arguments.board();
  const bool swap = arguments.has("--swap");
  MatchPlan plan{.games = arguments.number("--games", 1),
                 .seed = arguments.seed(),
                 .threads = arguments.threads()};
  const Entrant first = find_entrant(arguments.text("A"), geometry);
  const Entrant second = find_entrant(arguments.text("B"), geometry);
  const Simulation simulation(*first.policy, *second.policy,
                              swap ? Sides::alternating : Sides::fixed);
  MatchReport report{.first = first.name,
                     .second = second.name,
                     .swap = swap,
                     .planned = plan.games,
                     .seed = plan.seed,
                     .odds_as_x = cheap_odds(first, second),
                     .odds_as_o = swap ? cheap_odds(second, first) : std::nullopt};

  const Interrupt interrupt;
  std::optional<OutputFile> record;
  if (arguments.has("--record")) {
    plan.on_game = [&, file = &record.emplace(arguments.text("--record")),
                    played = std::uint64_t{0}](const GameRecord& game) mutable {
      const bool swapped = swap && played % 2 == 1;
      const Json entry = record_entry(++played, geometry, (swapped ? second : first).name,
                                      (swapped ? first : second).name, game);
      file->write(entry.text() + '\n');
    };
  }
  Progress progress;
  plan.stop = interrupt.token();
  plan.on_progress = [&](std::uint64_t played) { progress.show(played, plan.games, "game"); };
  report.score = simulation.run(plan);
  progress.clear();

  if (record) record->commit();
  arguments.json() ? print_json(to_json(report)) : print(report);
  return report.interrupted() ? ExitCode::unfinished : ExitCode::good;
}

}  // namespace

Command match_command() {
  return {.name = "match",
          .summary = "Play games between two players and count the results",
          .example = "match clever random --games 1000000 --swap",
          .options = {{"A", "", "The player of X; 'noughts players' lists them", "",
                       Option::Count::required},
                      {"B", "", "The player of O", "", Option::Count::required},
                      {"--games", "N", "How many games", "10000"},
                      {"--swap", "", "Change sides after every game"},
                      {"--record", "FILE", "Write every game as a line of JSON"},
                      board_option(),
                      seed_option(),
                      threads_option(),
                      json_option()},
          .run = run};
}

}  // namespace noughts::cli
