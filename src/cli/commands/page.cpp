#include "noughts/api/page.hpp"

#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/terminal/progress.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/api/output/overwriting.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/os/output_file.hpp"

namespace noughts::cli {
namespace {

ExitCode run_page(const Arguments& arguments, const std::stop_token& stop) {
  const api::PageRequest request{.players = arguments.players(),
                                 .seed = arguments.seed(),
                                 .bots = arguments.bots(),
                                 .walk = arguments.walk()};
  api::check_outputs({{arguments.text("--output"), api::OutputFormat::page}},
                     arguments.has("--force"), {.players = request.players});
  OutputFile file(arguments.text("--output"), stop);
  const api::PageReport report = require(api::page(request, ProgressLine().control(stop)));
  file.write(report.html);
  file.commit();
  complain(fmt::format("wrote {} ({}, {} KB); open it in a browser", arguments.text("--output"),
                       counted(report.players.size(), "player"), report.html.size() / 1000));
  return ExitCode::good;
}

}  // namespace

Command page_command() {
  return {
      .name = "page",
      .summary = "Write one HTML file to play and study in",
      .example = "page clever tictactoe.py:minimax -o bots.html",
      .options = with_survey_options(
          {{"PLAYER", "", "Who is in it [default: the built-in policies]", "", Option::Count::any},
           {"--output", "FILE", "Where to write it", "", Option::Count::required, "-o"},
           {"--force", "", "Replace that file even if it is not such a page"}}),
      .run = run_page};
}

}  // namespace noughts::cli
