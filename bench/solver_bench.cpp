#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>

#include "noughts/analysis/reasons.hpp"
#include "noughts/search/solver.hpp"
#include "targets.hpp"

namespace noughts::bench {
namespace {

struct Board {
  int width;
  int height;
  int line_length;
  Value published;
  double target_seconds;
};

constexpr auto boards = std::to_array<Board>({{4, 4, 4, Value::draw, 0.05},
                                              {5, 4, 4, Value::draw, 0.05},
                                              {6, 6, 5, Value::draw, 0.05},
                                              {5, 5, 4, Value::draw, 0.15},
                                              {6, 5, 4, Value::win, 1},
                                              {6, 6, 4, Value::win, 1},
                                              {7, 4, 4, Value::draw, 1.5},
                                              {7, 7, 5, Value::draw, 2},
                                              {8, 4, 4, Value::draw, 20},
                                              {9, 4, 4, Value::win, 120}});

// The node count is a signature: it changes only when the search does.
void solve_empty(benchmark::State& state, const Board& board) {
  const Geometry geometry = Geometry::make(board.width, board.height, board.line_length).value();
  Solution solution;
  const Deadline start = Clock::now();
  while (state.KeepRunning()) solution = solve(geometry, {});
  const Seconds time = Clock::now() - start;
  if (solution.value != board.published) {
    state.SkipWithError("not the published value");
    return;
  }
  state.SetLabel(fmt::format("{}, {} nodes, target {} s{}", name_of(board.published),
                             solution.nodes, board.target_seconds,
                             time.count() > board.target_seconds ? "  MISSED" : ""));
}

}  // namespace

void add_solver_benchmarks() {
  for (const Board& board : boards) {
    const std::string name =
        fmt::format("solve/{},{},{}", board.width, board.height, board.line_length);
    benchmark::RegisterBenchmark(name.c_str(), solve_empty, board)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
}

}  // namespace noughts::bench
