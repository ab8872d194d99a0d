#include "noughts/api/solve.hpp"

#include <cmath>

#include "noughts/analysis/reasons.hpp"
#include "noughts/api/detail/entrants.hpp"
#include "noughts/api/detail/json_parts.hpp"
#include "noughts/api/detail/pasted.hpp"
#include "noughts/base/failure.hpp"

namespace noughts::api {
namespace {

Solution search(const SolveRequest& request, Position position, const Control& control) {
  const Status status = request.board.status(position);
  if (status != Status::ongoing) return {status == Status::draw ? Value::draw : Value::loss};
  SolveOptions options{
      .memory = request.memory, .stop = control.stop, .on_progress = [&](std::uint64_t nodes) {
        control.report({"node", nodes});
      }};
  if (request.time) options.deadline = deadline_after(checked_time(*request.time));
  return noughts::solve(request.board, position, options);
}

}  // namespace

Result<SolveReport> solve(const SolveRequest& request, const Control& control) {
  return attempt([&] {
    const Reading reading =
        request.position ? require(read_position(*request.position, {request.board})) : Reading{};
    std::vector guesses = guesses_of(reading.guesses);
    const Result<Setup> setup = set_up_noting(request.board, reading, request.first, guesses);
    SolveReport report{request.board, reading.marks, std::move(guesses), setup};
    const Deadline start = Clock::now();
    if (setup) report.solution = search(request, setup->position, control);
    report.time = Clock::now() - start;
    report.interrupted = !report.solution.value && control.stop.stop_requested();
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
  json["guesses"] = json_of(report.guesses);
  return json_line(json);
}

}  // namespace noughts::api
