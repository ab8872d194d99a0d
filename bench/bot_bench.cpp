#include <benchmark/benchmark.h>
#include <fcntl.h>

#include <array>

#include "noughts/host/process/process.hpp"
#include "noughts/players/registry.hpp"
#include "targets.hpp"

namespace noughts::bench {
namespace {

// The same instant bot, asked with one blocking write and one blocking read.
void bare_round_trip(benchmark::State& state) {
  const std::unique_ptr process = Process::start({{INSTANT_BOT}}).value();
  fcntl(process->replies(), F_SETFL, 0);
  constexpr std::string_view request = "......... X\n";
  std::array<char, 16> reply{};
  while (state.KeepRunning()) {
    if (write(process->requests(), request.data(), request.size()) < 0 ||
        read(process->replies(), reply.data(), reply.size()) <= 0) {
      state.SkipWithError("the bot did not answer");
    }
  }
  state.SetItemsProcessed(state.iterations());
}

void move_by_bot(benchmark::State& state) {
  const std::unique_ptr player = find_entrant("exec:" INSTANT_BOT).value().make_player();
  const Game game;
  Rng rng(0);
  while (state.KeepRunning()) benchmark::DoNotOptimize(player->move(game, rng).value());
  state.SetItemsProcessed(state.iterations());
}

}  // namespace

void add_bot_benchmarks(Targets& targets) {
  benchmark::RegisterBenchmark("bot/bare-pipe", bare_round_trip)->UseRealTime();
  benchmark::RegisterBenchmark("bot/exec", move_by_bot)->UseRealTime();
  targets.push_back({"bot/exec", "bot/bare-pipe", 1 / 1.5});
}

}  // namespace noughts::bench
