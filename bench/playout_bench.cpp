#include <benchmark/benchmark.h>

#include "baseline.hpp"
#include "noughts/match/simulation.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/strategy/catalogue.hpp"
#include "targets.hpp"

namespace noughts::bench {

void add_playout_benchmarks(Targets& targets) {
  for (const Geometry& geometry : {*Geometry::make(4, 4, 4), *Geometry::make(7, 7, 5)}) {
    const std::string name = "playout/" + to_text(geometry);
    const auto baseline = [=](benchmark::State& state) {
      constexpr std::int64_t games = 5000;
      std::mt19937 generator(std::random_device{}());
      while (state.KeepRunningBatch(games))
        benchmark::DoNotOptimize(play_baseline_games(geometry, games, generator));
      state.SetItemsProcessed(state.iterations());
    };
    const auto tuned = [=](benchmark::State& state) {
      constexpr std::int64_t games = 200'000;
      const SharedPolicy random = make_policy("random", geometry).value();
      for (MatchPlan plan{.games = games, .threads = 1}; state.KeepRunningBatch(games);
           ++plan.seed) {
        benchmark::DoNotOptimize(Simulation(*random, *random).run(plan));
      }
      state.SetItemsProcessed(state.iterations());
    };
    benchmark::RegisterBenchmark((name + "/baseline").c_str(), baseline)->UseRealTime();
    benchmark::RegisterBenchmark(name.c_str(), tuned)->UseRealTime();
    targets.push_back({name, name + "/baseline", 10});
  }
}

}  // namespace noughts::bench
