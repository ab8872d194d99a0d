#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <stop_token>

#include "noughts/game/deadline.hpp"
#include "noughts/game/geometry.hpp"
#include "noughts/search/outcome.hpp"
#include "noughts/search/pruning.hpp"

/// Finds good moves and exact values by search. `solve` proves the value of a position on any
/// board, with the two provers in proof/ and breaker/. Minimax serves small boards, Analyser and
/// BestMoves value every move of a position, Mcts and the playouts sample random games, and
/// ultimate/ searches that game. For example:
///
///     const Solution solution = solve(Geometry::make(4, 3, 3).value(), Position{});
///     solution.value;  // Value::win: X wins the empty 4x3 board, starting with solution.move
namespace noughts {

struct SolveOptions {
  /// The most bytes that the tables may take. They grow only as the search needs them.
  std::size_t memory = std::size_t{1} << 30U;
  std::optional<Deadline> deadline = {};
  /// Stop after this many nodes. On one thread, the search overshoots by fewer than 64.
  std::uint64_t max_nodes = std::numeric_limits<std::uint64_t>::max();
  std::stop_token stop = {};
  /// Called every few thousand nodes, with the number so far.
  std::function<void(std::uint64_t nodes)> on_progress = {};
  Pruning pruning = {};
  /// Only the Maker-Breaker prover uses more than one thread. It does most of the work for a draw
  /// on a large board.
  unsigned threads = 1;
  /// Called just before `on_progress`, with a rough estimate of the final number of nodes, or 0 if
  /// there is none.
  std::function<void(std::uint64_t nodes)> on_estimate = {};
};

struct Solution {
  /// For the side to move. Nothing if the search was stopped first.
  std::optional<Value> value = {};
  /// A move that achieves the value. It wins at once if any move does, but a longer win need not be
  /// the quickest, nor a loss the slowest.
  std::optional<Cell> move = {};
  /// Depends on the position, the pruning and the memory alone, unless the search was stopped or
  /// had several threads.
  std::uint64_t nodes = 0;
};

/// Proves the value of a position. Callbacks come on the calling thread. Requires an unfinished
/// position.
Solution solve(const Geometry& geometry, Position position, const SolveOptions& options = {});

}  // namespace noughts
