#include <algorithm>

#include "cli/check_report.hpp"
#include "cli/command.hpp"
#include "cli/inspector.hpp"
#include "cli/interrupt.hpp"
#include "cli/terminal.hpp"

namespace noughts::cli {
namespace {

// In a list, a player that cannot even be found is one more faulty row.
SideCheck missing(Mark side, const Geometry& geometry, const Error& error) {
  return {.side = side,
          .verdict = Verdict::faulty,
          .complete = false,
          .faults = 1,
          .first_fault = std::pair(Fault{.kind = Fault::Kind::crash, .message = error.message},
                                   Game(geometry))};
}

ExitCode run(const Arguments& arguments) {
  const Geometry geometry = arguments.board();
  const std::vector<std::string>& names = arguments.texts("PLAYER");
  const std::vector sides = arguments.has("--side") ? std::vector{arguments.mark("--side")}
                                                    : std::vector{Mark::x, Mark::o};
  const BestOdds best = best_odds_on(geometry);
  const Interrupt interrupt;
  Inspector inspector(arguments, geometry, interrupt.token());

  std::vector<CheckReport> reports;
  for (const std::string& name : names) {
    const Result<Entrant> entrant = find_entrant(name, arguments, interrupt.token());
    if (names.size() == 1) require(entrant);
    CheckReport& report = reports.emplace_back(CheckReport{.player = name});
    for (const Mark side : sides) {
      report.sides.push_back(entrant ? inspector.check(*entrant, side)
                                     : missing(side, geometry, entrant.error()));
    }
    if (entrant) {
      report.convention = entrant->convention();
      report.by_whole_games = entrant->plays_whole_games;
    }
    if (arguments.json()) print_json(to_json(report, best));
    flush_output();
  }
  if (!arguments.json())
    reports.size() == 1 ? print(reports.front(), best) : print_summary(reports);
  const auto is_safe = [](const CheckReport& report) {
    return report.verdict() > Verdict::beatable;
  };
  return std::ranges::all_of(reports, is_safe) ? ExitCode::good : ExitCode::bad;
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "Prove a bot unbeatable, or show how to beat it",
          .example = "check tictactoe.py:minimax",
          .options =
              with_survey_options({{"PLAYER", "", "One for a full report, or several for a table",
                                    "", Option::Count::one_or_more},
                                   {"--side", "X|O", "Check one side only"},
                                   board_option(),
                                   json_option()}),
          .run = run};
}

}  // namespace noughts::cli
