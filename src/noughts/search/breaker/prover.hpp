#pragma once

#include <functional>

#include "noughts/search/breaker/transposition_table.hpp"

namespace noughts::breaker {

/// Can Breaker, who has the other cells, block all of Maker's lines?
struct Problem {
  Cells maker = 0;
  Cells free = 0;
  bool maker_moves = true;
};

struct Defence {
  Cost cost = hopeless;
  /// If it is proved: how, and the cells that this uses. It has a reply only on Breaker's move.
  certificate::Step step = {};
  Cells zone = 0;

  [[nodiscard]] bool is_proved() const { return cost == proved; }
};

struct BreakerSettings {
  std::size_t memory = 0;
  unsigned threads = 1;
  /// By default the trained one.
  const CostNetwork* network = nullptr;
  /// Is given each node as it is proved.
  certificate::Writer* writer = nullptr;
};

/// Proves that Breaker wins, or gives up: it never proves that Maker does. What it learns serves
/// later questions.
class BreakerProver {
 public:
  /// Asked on the calling thread between moves. Its argument guesses at the nodes still to come.
  using MustStop = std::function<bool(const std::function<double()>& nodes_to_come)>;

  BreakerProver(const Geometry& geometry, const BreakerSettings& settings);
  BreakerProver(const BreakerProver&) = delete;
  BreakerProver& operator=(const BreakerProver&) = delete;
  ~BreakerProver() = default;

  /// Gives up once the proof looks dearer than `limit`. With `proved` for that, it only looks.
  Defence defend(const Problem& problem, Cost limit = proved, const MustStop& must_stop = {});

  void forget() { transpositions_.clear(); }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

 private:
  Defence search(const Problem& problem, Cost limit, bool is_shared_search,
                 const MustStop& must_stop);

  BoardLines board_;
  BreakerSettings settings_;
  TranspositionTable transpositions_;
  std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace noughts::breaker
