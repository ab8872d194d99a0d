#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <filesystem>

#include "noughts/api/check.hpp"
#include "targets.hpp"

namespace noughts::bench {
namespace {

// Times what marking costs beside the students' own searches: sandboxes, processes and calls. The
// submissions are copies of one that caches its search, so a real class takes many times as long.
void mark_copies(benchmark::State& state, const api::BotSettings& settings) {
  constexpr int submissions = 100;
  constexpr Seconds target{30};
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("noughts-class-{:x}", system_seed());
  api::CheckRequest request{.players = {}, .bots = settings, .function = "minimax"};
  for (int number = 0; number < submissions; ++number) {
    const std::filesystem::path own = folder / std::to_string(number);
    std::filesystem::create_directories(own);
    std::filesystem::copy_file(SUBMISSION, own / "tictactoe.py");
    request.players.emplace_back(own.native());
  }

  int sound = 0;
  const Deadline start = Clock::now();
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(api::check(request, {}, [&](const api::CheckReport& report) {
      sound += report.verdict() == Verdict::unbeatable ? 1 : 0;
    }));
  }
  const Seconds time = Clock::now() - start;
  std::filesystem::remove_all(folder);
  if (sound != submissions) state.SkipWithError("not all were found unbeatable");
  state.SetLabel(fmt::format("target {} s{}", target.count(), time > target ? "  MISSED" : ""));
}

}  // namespace

void add_class_benchmarks() {
  for (const auto& [name, settings] : {std::pair{"class/overhead/unpinned", api::BotSettings{}},
                                       {"class/overhead/pinned", {.convention = "cs50"}}}) {
    benchmark::RegisterBenchmark(name, mark_copies, settings)
        ->Iterations(1)
        ->Repetitions(1)
        ->UseRealTime()
        ->Unit(benchmark::kSecond);
  }
}

}  // namespace noughts::bench
