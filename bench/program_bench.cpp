#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>

#include "noughts/api/check.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/bots/program/levels.hpp"
#include "noughts/bots/program/program_player.hpp"
#include "noughts/os/threads.hpp"
#include "targets.hpp"

namespace noughts::bench {
namespace {

struct ProgramCase {
  const char* name;
  const char* file;
  std::string_view verdict;
  Seconds target;
};

// With the rules, a check may take this many times as long as the verdict alone.
constexpr double most_time_with_rules = 1.2;

// The time to build and learn a program, and to reach its verdict without checking any rule.
Seconds time_of_the_verdict_alone(const api::PlayerSpec& player) {
  constexpr unsigned most_drivers = 4;
  const Deadline start = Clock::now();
  const Entrant entrant = api::entrant_for(player, Geometry(), {}, {});
  check_program(entrant.program->program(), {.drivers = std::min(thread_count(0), most_drivers)});
  return Clock::now() - start;
}

// The time includes the build.
void check_whole_program(benchmark::State& state, const ProgramCase& sample) {
  const api::CheckRequest request{.players = {fmt::format("{}/{}", SOURCES, sample.file)}};
  std::string verdict;
  const Deadline start = Clock::now();
  while (state.KeepRunning()) {
    if (const auto reports = api::check(request)) verdict = reports->front().verdict_name();
  }
  const Seconds time = Clock::now() - start;
  if (verdict != sample.verdict) {
    state.SkipWithError("the verdict is wrong");
    return;
  }
  std::string label =
      fmt::format("target {} s{}", sample.target.count(), time > sample.target ? "  MISSED" : "");
  if (verdict != "rules-only") {
    const double ratio = time / time_of_the_verdict_alone(request.players.front());
    label += fmt::format("; {:.2f} times the verdict alone, target {}{}", ratio,
                         most_time_with_rules, ratio > most_time_with_rules ? "  MISSED" : "");
  }
  state.SetLabel(label);
}

}  // namespace

void add_program_benchmarks() {
  constexpr auto samples = std::to_array<ProgramCase>(
      {{"console/beatable", "examples/bots/tictactoe.c", "beatable", Seconds(5)},
       {"console/c", "bench/programs/minimax.c", "unbeatable", Seconds(5)},
       {"console/python", "bench/programs/plain_minimax.py", "unbeatable", Seconds(30)},
       {"console/java", "bench/programs/Minimax.java", "unbeatable", Seconds(90)},
       {"console/two", "examples/bots/duel.py", "rules-only", Seconds(3)},
       {"screen/two", "bench/programs/two_players.html", "rules-only", Seconds(15)},
       {"screen/beatable", "examples/bots/page", "beatable", Seconds(10)},
       {"screen/page", "bench/programs/minimax.html", "unbeatable", Seconds(60)},
       {"screen/window", "bench/programs/window_minimax.py", "unbeatable", Seconds(60)}});
  for (const ProgramCase& sample : samples) {
    benchmark::RegisterBenchmark(sample.name, check_whole_program, sample)
        ->Iterations(1)
        ->Repetitions(1)
        ->UseRealTime()
        ->Unit(benchmark::kSecond);
  }
}

}  // namespace noughts::bench
