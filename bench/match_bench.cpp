#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "baseline.hpp"
#include "noughts/match/simulation.hpp"
#include "noughts/strategy/catalogue.hpp"
#include "targets.hpp"

namespace noughts::bench {
namespace {

void baseline(benchmark::State& state) {
  constexpr std::int64_t games = 100'000;
  std::mt19937 generator(std::random_device{}());
  while (state.KeepRunningBatch(games))
    benchmark::DoNotOptimize(play_baseline_games(games, generator));
  state.SetItemsProcessed(state.iterations());
}

// Times what `noughts match` does, the compiling of its table included.
std::string add_match(std::string_view x_name, std::string_view o_name, unsigned threads) {
  const std::string name = fmt::format("match/{}/{}/{}", x_name, o_name, threads);
  const auto run = [=](benchmark::State& state) {
    constexpr std::int64_t games = 100'000'000;
    const SharedPolicy x = make_policy(x_name).value();
    const SharedPolicy o = make_policy(o_name).value();
    MatchPlan plan{.games = games, .threads = threads};
    while (state.KeepRunningBatch(games)) {
      benchmark::DoNotOptimize(Simulation(*x, *o).run(plan));
      ++plan.seed;
    }
    state.SetItemsProcessed(state.iterations());
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->UseRealTime();
  return name;
}

}  // namespace

void add_match_benchmarks(Targets& targets) {
  benchmark::RegisterBenchmark("match/baseline", baseline)->UseRealTime();
  for (const BuiltIn& x : built_in_players()) {
    for (const BuiltIn& o : built_in_players()) {
      if (!x.is_policy() || !o.is_policy()) continue;
      const bool in_lanes = x.name == "random" && o.name == "random";
      const std::string alone = add_match(x.name, o.name, 1);
      targets.push_back({alone, "match/baseline", in_lanes ? 75.0 : 30.0});
      if (in_lanes || (x.name == "house" && o.name == "perfect")) {
        targets.push_back({add_match(x.name, o.name, 2), alone, 1.8});
      }
    }
  }
}

}  // namespace noughts::bench
