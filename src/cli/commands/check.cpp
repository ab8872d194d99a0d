#include "cli/render/check.hpp"

#include <algorithm>

#include "cli/command.hpp"
#include "cli/terminal/progress.hpp"
#include "cli/terminal/terminal.hpp"

namespace noughts::cli {
namespace {

ExitCode run_check(const Arguments& arguments, const std::stop_token& stop) {
  const api::CheckRequest request{.players = arguments.players(),
                                  .board = arguments.board(),
                                  .side = arguments.mark_if_given("--side"),
                                  .seed = arguments.seed(),
                                  .bots = arguments.bots(),
                                  .walk = arguments.walk()};
  ProgressLine progress;
  const std::vector reports =
      require(api::check(request, progress.control(stop), [&](const api::CheckReport& report) {
        progress.clear();
        if (arguments.json()) print_line(to_json(report));
        flush_output();
      }));
  if (!arguments.json()) reports.size() == 1 ? print(reports.front()) : print_summary(reports);
  const auto is_safe = [](const api::CheckReport& report) {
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
          .run = run_check};
}

}  // namespace noughts::cli
