#include <fmt/format.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/render/advice.hpp"
#include "cli/render/explanation.hpp"
#include "cli/render/faults.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/progress.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/base/printable.hpp"

namespace noughts::cli {
namespace {

// Returns the exit code that it earns.
ExitCode show(api::ExplainReport report, const Arguments& arguments) {
  add_advice(report.guesses);
  if (!report.appraisal) add_advice(report.appraisal.error());
  if (arguments.json()) {
    print_line(to_json(report));
  } else {
    arguments.has("--batch") ? print_briefly(report) : print(report);
  }
  const bool unknown = !report.choice.empty() && !report.appraisal;
  return report.setup && !unknown ? ExitCode::good : ExitCode::bad;
}

ExitCode run_batch(const api::ExplainRequest& request, const Arguments& arguments,
                   const std::stop_token& stop) {
  Input input(stop);
  ExitCode worst = ExitCode::good;
  std::uint64_t line = 0;
  const auto on_answer = [&](Result<api::ExplainReport> answer) {
    ++line;
    worst = std::max(worst, answer ? show(std::move(*answer), arguments) : code_of(answer.error()));
    if (answer) return;
    Error& error = answer.error();
    add_advice(error);
    print_line(arguments.json()
                   ? api::to_json(error, line)
                   : fmt::format("error in line {}: {}", line, printable(error.message)));
    print_last_words(stderr, error);
  };
  require(api::explain_each(request, [&] { return input.next_line(); }, on_answer, {stop}));
  return worst;
}

ExitCode run_explain(const Arguments& arguments, const std::stop_token& stop) {
  api::ExplainRequest request{.board = arguments.board(),
                              .first = arguments.mark_if_given("--first"),
                              .base = arguments.number_if_given("--base", 0, 1),
                              .player = arguments.text("--player"),
                              .seed = arguments.seed(),
                              .bots = arguments.bots()};
  const std::string& position = arguments.text("POSITION");
  if (arguments.has("--batch")) {
    if (position != "-" || arguments.has("--moves"))
      refuse("--batch reads positions from stdin, so it takes no POSITION or --moves");
    return run_batch(request, arguments, stop);
  }
  if (arguments.has("POSITION") || !arguments.has("--moves"))
    request.position = pasted_text(position, stop);
  if (arguments.has("--moves")) request.moves = pasted_text(arguments.text("--moves"), stop);
  api::ExplainReport report = require(api::explain(request, ProgressLine().control(stop)));
  return show(std::move(report), arguments);
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "Say whether a position is legal, who wins and why",
          .example = "explain \"[['X', None, None], [None, 'O', None], [None, None, 'X']]\"",
          .options = with_bot_options(
              {{"POSITION", "", "A board in almost any notation; - reads stdin", "-"},
               {"--moves", "CELLS", "Go through a game, from POSITION if one is given"},
               {"--first", "X|O", "Who moved first [default: X, unless the board shows O]"},
               {"--base", "0|1", "What your cells, rows and columns count from"},
               {"--player", "PLAYER", "Whose choice to explain", "clever"},
               {"--batch", "", "Read one position a line from stdin, and answer each"},
               board_option(),
               seed_option(),
               json_option()}),
          .run = run_explain};
}

}  // namespace noughts::cli
