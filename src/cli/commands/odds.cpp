#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/entrant.hpp"
#include "cli/odds_report.hpp"
#include "cli/table.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

ExitCode run(const Arguments& arguments) {
  const Geometry geometry = arguments.board();
  const std::size_t limit = arguments.number("--max-positions", 1);
  const Entrant x = find_entrant(arguments.text("A"), geometry);
  const Entrant o = find_entrant(arguments.text("B"), geometry);
  const Result<Odds> odds = exact_odds(*x.policy, *o.policy, limit);
  if (!odds) {
    refuse(odds.error().message + "; sample with 'noughts match', or raise --max-positions");
  }
  if (arguments.json()) {
    print_json(to_json(*odds));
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
  return ExitCode::good;
}

}  // namespace

Command odds_command() {
  return {.name = "odds",
          .summary = "Compute the exact chances of a game between two players",
          .example = "odds clever random",
          .options = {{"A", "", "The player of X", "", Option::Count::required},
                      {"B", "", "The player of O", "", Option::Count::required},
                      board_option(),
                      {"--max-positions", "N", "Give up beyond this many positions",
                       std::to_string(default_position_limit)},
                      json_option()},
          .run = run};
}

}  // namespace noughts::cli
