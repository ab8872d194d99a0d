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

namespace noughts {

struct SolveOptions {
  /// The most bytes that the table may take. It grows only as the search needs it.
  std::size_t memory = std::size_t{1} << 30U;
  std::optional<Deadline> deadline = {};
  /// The search may pass it by fewer than 64 nodes.
  std::uint64_t max_nodes = std::numeric_limits<std::uint64_t>::max();
  std::stop_token stop = {};
  /// Told the nodes so far, every few thousand.
  std::function<void(std::uint64_t nodes)> on_progress = {};
  Pruning pruning = {};
};

struct Solution {
  /// For the side to move. Nothing if the search was stopped first.
  std::optional<Value> value = {};
  /// Comes with a value, and keeps it. It wins at once if any move does, but a longer win need not
  /// be the quickest, nor a loss the slowest.
  std::optional<Cell> move = {};
  /// Depends on the position, the pruning and the memory alone, unless the search was stopped.
  std::uint64_t nodes = 0;
};

/// Proves the value of a position, on the calling thread. Requires an unfinished position.
Solution solve(const Geometry& geometry, Position position, const SolveOptions& options = {});

}  // namespace noughts
