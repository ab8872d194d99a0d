#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/board_view.hpp"
#include "cli/command.hpp"
#include "cli/interrupt.hpp"
#include "cli/json.hpp"
#include "cli/pasted.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "noughts/analysis/reasons.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/read_position.hpp"
#include "noughts/notation/text.hpp"
#include "noughts/search/solver.hpp"

namespace noughts::cli {
namespace {

std::size_t memory_of(const Arguments& arguments) {
  const std::string text = lower_case(arguments.text("--memory"));
  const std::size_t unit_at = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string_view unit = trimmed(std::string_view(text).substr(unit_at));
  double bytes = parse_number<double>(text.substr(0, unit_at)).value_or(0);
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    bytes *= 1024;
    const bool matches = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
    if (matches && bytes >= 0x1p20 && bytes <= 0x1p44) return static_cast<std::size_t>(bytes);
  }
  refuse(fmt::format("--memory takes a size from 1M to 16T, such as 512M or 2GB, not {}",
                     quoted_excerpt(arguments.text("--memory"))));
}

struct Report {
  Geometry geometry;
  Reading reading;
  /// Or why the position is impossible.
  Result<Setup> setup;
  Solution solution = {};
  Seconds time = {};
  bool interrupted = false;

  [[nodiscard]] Status status() const { return geometry.status(setup->position); }
};

Report judged(const Arguments& arguments) {
  const Geometry geometry = arguments.board();
  const std::optional first =
      arguments.has("--first") ? std::optional(arguments.mark("--first")) : std::nullopt;
  Reading reading;
  if (arguments.has("POSITION")) {
    reading =
        require(read_position(pasted_text(arguments.text("POSITION")), {.geometry = geometry}));
  }
  const Result<Setup> setup = set_up_noting(geometry, reading, first);
  return {.geometry = geometry, .reading = std::move(reading), .setup = setup};
}

void search(Report& report, SolveOptions options, std::optional<Seconds> time_limit) {
  const Interrupt interrupt;
  Progress progress;
  const Deadline start = Clock::now();
  if (time_limit) options.deadline = deadline_after(*time_limit);
  options.stop = interrupt.token();
  options.on_progress = [&](std::uint64_t nodes) {
    if (!progress.due()) return;
    progress.show(fmt::format("Solving: {} in {:.0f} s", counted(nodes, "node"),
                              Seconds(Clock::now() - start).count()));
  };
  report.solution = solve(report.geometry, report.setup->position, options);
  report.time = Clock::now() - start;
  report.interrupted = interrupt.happened();
}

Json to_json(const Report& report) {
  const auto& [value, move, nodes] = report.solution;
  Json json = Json::object({{"position", to_text(report.geometry, report.reading.marks)}});
  if (!report.setup) {
    json.set("status", "impossible").set("reason", report.setup.error().message);
  } else {
    json.set("status", name_of(report.setup->shown(report.status())))
        .set("to_move", std::string{letter(report.setup->to_move())})
        .set("value", value ? name_of(*value) : "unknown")
        .set("move", move)
        .set("nodes", nodes)
        .set("seconds", std::round(report.time.count() * 1000) / 1000);
  }
  return json.set("guesses", Json::array(report.reading.guesses));
}

std::string verdict_of(const Report& report) {
  if (!report.setup) return fmt::format("Impossible: {}.", report.setup.error().message);
  const Setup& setup = *report.setup;
  if (report.status() == Status::draw) return "The game is over, and drawn: the board is full.";
  if (report.status() != Status::ongoing) {
    return fmt::format("The game is over: {} has won with {}.", styled(other(setup.to_move())),
                       list_lines(report.geometry, setup.position.waiter));
  }
  const auto& [value, move, nodes] = report.solution;
  const std::string effort =
      fmt::format("{} and {:.2f} s", counted(nodes, "node"), report.time.count());
  if (!value || !move) {
    return report.interrupted
               ? fmt::format("Who wins is unknown: interrupted after {}.", effort)
               : fmt::format("Who wins is unknown: out of time after {}; raise --time.", effort);
  }
  std::string result = fmt::format("loses, at {} or anywhere else", *move);
  if (*value != Value::loss) result = fmt::format("{}s by playing {}", name_of(*value), *move);
  return fmt::format("{} to move {}.\nProved in {}.", styled(setup.to_move()), result, effort);
}

void print(const Report& report) {
  fmt::print("Position {}\n", to_text(report.geometry, report.reading.marks));
  for (const std::string& guess : report.reading.guesses) fmt::print("Note: {}\n", guess);
  print_drawings({draw_board(report.geometry, report.reading.marks)});
  fmt::print("{}\n", verdict_of(report));
}

ExitCode run(const Arguments& arguments) {
  const SolveOptions options{.memory = memory_of(arguments)};
  const std::optional time_limit =
      arguments.has("--time") ? std::optional(arguments.seconds("--time")) : std::nullopt;
  Report report = judged(arguments);
  if (report.setup && report.status() == Status::ongoing) {
    search(report, options, time_limit);
  } else if (report.setup) {
    report.solution.value = report.status() == Status::draw ? Value::draw : Value::loss;
  }
  arguments.json() ? print_json(to_json(report)) : print(report);
  return report.solution.value ? ExitCode::good : ExitCode::bad;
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
                      {"--memory", "SIZE", "The most that its table may take", "1GB"},
                      {"--first", "X|O", "Who moved first [default: X, unless the board shows O]"},
                      json_option()},
          .run = run};
}

}  // namespace noughts::cli
