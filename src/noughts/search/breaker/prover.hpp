#pragma once

#include <functional>

#include "noughts/search/breaker/transposition_table.hpp"

/// A prover for the Maker-Breaker game, in which Maker wins by completing any line and Breaker only
/// blocks. If Breaker wins that game, Maker cannot win the real one, and this is by far the
/// quickest way to prove a draw on a large board. For each of Maker's moves, a small network
/// estimates how large a proof each reply would need, and the search tries the cheapest first.
///
///     const Geometry board = Geometry::make(7, 7, 5).value();
///     BreakerProver prover(board, {.memory = 1 << 24});
///     prover.defend({.free = board.all()}, hopeless).is_proved();  // true: 7,7,5 is a draw
namespace noughts::breaker {

/// Can Breaker, who has the other cells, block all of Maker's lines?
struct Problem {
  Cells maker = 0;
  Cells free = 0;
  bool maker_moves = true;
};

struct Defence {
  Cost cost = hopeless;
  /// If it is proved, these are the step that proves it and the cells that the proof uses. The step
  /// has a reply only if it is Breaker's move.
  certificate::Step step = {};
  Cells zone = 0;

  [[nodiscard]] bool is_proved() const { return cost == proved; }
};

struct BreakerSettings {
  std::size_t memory = 0;
  unsigned threads = 1;
  /// Null for the network that is built in.
  const CostNetwork* network = nullptr;
  /// If it is not null, it is given each node as that is proved.
  certificate::Writer* writer = nullptr;
};

/// Proves that Breaker wins, or gives up: it never proves that Maker does. What it learns serves
/// later questions.
class BreakerProver {
 public:
  /// Called on the calling thread between moves, and returns whether to stop. Its argument
  /// estimates the nodes still to come.
  using MustStop = std::function<bool(const std::function<double()>& nodes_to_come)>;

  BreakerProver(const Geometry& geometry, const BreakerSettings& settings);
  BreakerProver(const BreakerProver&) = delete;
  BreakerProver& operator=(const BreakerProver&) = delete;
  ~BreakerProver() = default;

  /// Gives up once the proof's estimated cost is above `limit`. With the default limit it evaluates
  /// the position without searching.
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
