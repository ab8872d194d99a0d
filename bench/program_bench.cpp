#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>

#include "noughts/api/check.hpp"
#include "targets.hpp"

namespace noughts::bench {
namespace {

struct ProgramCase {
  const char* name;
  const char* file;
  Verdict verdict;
  Seconds target;
};

// The time includes the build.
void check_whole_program(benchmark::State& state, const ProgramCase& sample) {
  const api::CheckRequest request{.players = {fmt::format("{}/{}", SOURCES, sample.file)}};
  std::optional<Verdict> verdict;
  const Deadline start = Clock::now();
  while (state.KeepRunning()) {
    if (const auto reports = api::check(request)) verdict = reports->front().verdict();
  }
  const Seconds time = Clock::now() - start;
  if (verdict != sample.verdict) state.SkipWithError("the verdict is wrong");
  state.SetLabel(
      fmt::format("target {} s{}", sample.target.count(), time > sample.target ? "  MISSED" : ""));
}

}  // namespace

void add_program_benchmarks() {
  constexpr auto samples = std::to_array<ProgramCase>(
      {{"console/beatable", "examples/bots/tictactoe.c", Verdict::beatable, Seconds(5)},
       {"console/c", "bench/programs/minimax.c", Verdict::unbeatable, Seconds(5)},
       {"console/python", "bench/programs/plain_minimax.py", Verdict::unbeatable, Seconds(30)},
       {"console/java", "bench/programs/Minimax.java", Verdict::unbeatable, Seconds(90)},
       {"screen/beatable", "examples/bots/page", Verdict::beatable, Seconds(10)},
       {"screen/page", "bench/programs/minimax.html", Verdict::unbeatable, Seconds(60)},
       {"screen/window", "bench/programs/window_minimax.py", Verdict::unbeatable, Seconds(60)}});
  for (const ProgramCase& sample : samples) {
    benchmark::RegisterBenchmark(sample.name, check_whole_program, sample)
        ->Iterations(1)
        ->Repetitions(1)
        ->UseRealTime()
        ->Unit(benchmark::kSecond);
  }
}

}  // namespace noughts::bench
