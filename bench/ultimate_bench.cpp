#include <benchmark/benchmark.h>

#include "noughts/search/mcts.hpp"
#include "noughts/search/ultimate/expert.hpp"
#include "targets.hpp"
#include "ultimate_baseline.hpp"

namespace noughts::bench {
namespace {

// `work` does `items` of something, with the baseline's generator or with ours.
template <typename Work>
void add_rate(const std::string& name, std::int64_t items, Work work) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) mutable {
    std::mt19937 generator(std::random_device{}());
    Rng rng(generator());
    while (state.KeepRunningBatch(items)) benchmark::DoNotOptimize(work(generator, rng));
    state.SetItemsProcessed(state.iterations());
  })->UseRealTime();
}

}  // namespace

void add_ultimate_benchmarks(Targets& targets) {
  constexpr int games = 10'000;
  add_rate("ultimate/random/baseline", games,
           [](std::mt19937& generator, Rng&) { return play_baseline_ultimate(games, generator); });
  add_rate("ultimate/random", games, [](std::mt19937&, Rng& rng) {
    Score score;
    while (score.games() < games) score.add(ultimate::play_out(Ultimate(), {}, rng), Mark::x);
    return score;
  });
  // As many as fit in CodinGame's time for a move, in answer to the centre.
  constexpr int playouts = 100'000;
  constexpr ultimate::Position second_move = ultimate::Position().after(40);
  add_rate("ultimate/mcts/baseline", playouts, [](std::mt19937& generator, Rng&) {
    return search_baseline_ultimate(playouts, generator);
  });
  add_rate("ultimate/mcts", playouts,
           [=, tree = Mcts(Ultimate())](std::mt19937&, Rng& rng) mutable {
             return tree.choose(second_move, playouts, rng);
           });
  constexpr int nodes = 1'000'000;
  add_rate("ultimate/expert", nodes, [=](std::mt19937&, Rng&) {
    return ultimate::Expert(Ultimate(), ultimate::Network::built_in())
        .choose(second_move, nodes)
        .cell;
  });
  // 2 million games and 1 million playouts a second, where the baselines were measured.
  targets.push_back({"ultimate/random", "ultimate/random/baseline", 15});
  targets.push_back({"ultimate/mcts", "ultimate/mcts/baseline", 8});
}

}  // namespace noughts::bench
