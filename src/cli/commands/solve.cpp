

#include "cli/command.hpp"
#include "cli/render/advice.hpp"
#include "cli/render/solution.hpp"
#include "cli/requests.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/progress.hpp"
#include "cli/terminal/terminal.hpp"

namespace noughts::cli {
namespace {

ExitCode run_solve(const Arguments& arguments, const std::stop_token& stop) {
  api::SolveRequest request = solve_request(arguments);
  if (arguments.has("POSITION")) request.position = pasted_text(arguments.text("POSITION"), stop);
  if (!request.position && has_piped_input())
    complain("solving the empty board; to solve what is on stdin, give - as the position");
  api::SolveReport report = require(api::solve(request, ProgressLine().control(stop)));
  add_advice(report.guesses);
  arguments.json() ? print_line(to_json(report)) : print(report);
  const bool lacks_certificate = report.certificate != request.certificate;
  if (lacks_certificate && report.solution.value) {
    complain(report.interrupted ? "no certificate was written: interrupted"
                                : "no certificate was written: out of time; raise --time");
  }
  return report.solution.value && !lacks_certificate ? ExitCode::good : ExitCode::bad;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .summary = "Prove who wins a board or a position, and give a best move",
          .example = "solve --board 6,5,4",
          .options = {{"POSITION", "",
                       "A board in almost any notation; - reads stdin [default: empty]"},
                      board_option(),
                      {"--time", "SECONDS", "Answer unknown after this long [default: no limit]"},
                      {"--memory", "SIZE", "The most that its tables may take", "1GB"},
                      {"--threads", "N",
                       "More are quicker on large drawn boards, but the nodes then vary", "1"},
                      {"--certificate", "FILE", "Write a proof that verify can check"},
                      {"--force", "", "Replace that file even if it is not a proof"},
                      {"--first", "X|O", "Who moved first [default: X, unless the board shows O]"},
                      json_option()},
          .run = run_solve};
}

}  // namespace noughts::cli
