#include "noughts/api/solve.hpp"

#include <cmath>

#include "noughts/analysis/reasons.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/api/explain/pasted.hpp"
#include "noughts/api/output/overwriting.hpp"
#include "noughts/api/report/json_parts.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/os/decoding.hpp"
#include "noughts/os/output_file.hpp"
#include "noughts/search/certified.hpp"

namespace noughts::api {
namespace {

void search(const SolveRequest& request, const Setup& setup, const Control& control,
            SolveReport& report) {
  std::uint64_t estimate = 0;
  SolveOptions options{.memory = request.memory, .stop = control.stop, .threads = request.threads};
  if (control.on_progress) {
    options.on_estimate = [&](std::uint64_t nodes) { estimate = nodes != 0 ? nodes : estimate; };
    options.on_progress = [&](std::uint64_t nodes) {
      control.report({"node", nodes, estimate > nodes ? estimate : 0});
    };
  }
  if (request.time) options.deadline = deadline_after(checked_time(*request.time));
  const Status status = request.board.status(setup.position);
  if (request.certificate) {
    OutputFile file(*request.certificate, control.stop);
    certificate::Writer writer(request.board, setup,
                               [&](std::string_view bytes) { file.write(bytes); });
    const auto [solution, is_concluded] =
        solve_and_certify(request.board, setup.position, options, writer);
    report.solution = solution;
    if (!is_concluded) return;
    file.commit();
    report.certificate = request.certificate;
  } else if (status == Status::ongoing) {
    report.solution = noughts::solve(request.board, setup.position, options);
  } else {
    report.solution.value = status == Status::draw ? Value::draw : Value::loss;
  }
}

}  // namespace

Result<SolveReport> solve(const SolveRequest& request, const Control& control) {
  return attempt([&] {
    check_outputs({{request.certificate, OutputFormat::certificate}}, request.force);
    const std::optional text =
        request.position ? std::optional(decoded(*request.position)) : std::nullopt;
    const BoardLog log = require(read_last_board({.position = text}, {request.board}));
    std::vector<Guess> guesses;
    report_guesses(log.guesses, guesses);
    const Result<Setup> setup = set_up_pasted(request.board, log, request.first, guesses);
    SolveReport report{request.board, log.boards.back().plain(), std::move(guesses), setup};
    const Deadline start = Clock::now();
    if (setup) search(request, *setup, control, report);
    report.time = Clock::now() - start;
    report.interrupted = (!report.solution.value || report.certificate != request.certificate) &&
                         control.stop.stop_requested();
    return report;
  });
}

std::string to_json(const SolveReport& report) {
  Json json = position_json(report.board, report.marks, report.setup);
  if (report.setup) {
    const auto& [value, move, nodes] = report.solution;
    json["to_move"] = key_of(report.setup->to_move());
    json["value"] = value ? name_of(*value) : "unknown";
    json["move"] = or_null(move);
    json["nodes"] = nodes;
    json["seconds"] = std::round(report.time.count() * 1000) / 1000;
  }
  if (report.certificate) json["certificate"] = *report.certificate;
  json["guesses"] = json_of(report.guesses);
  return json_line(json);
}

}  // namespace noughts::api
