#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "noughts/game/symmetry.hpp"
#include "noughts/search/breaker/prover.hpp"
#include "noughts/search/proof/reduce.hpp"
#include "noughts/search/table.hpp"

namespace noughts::proof {

struct Goal {
  /// Must have no complete line.
  Position position;
  /// Whether it is the side to move that is to win, or the other.
  bool mover_attacks = true;
  /// Within how many moves of its own.
  int horizon = no_horizon;
};

struct Decision {
  Winner winner = Winner::unknown;
  /// If that is the side to move: a move that achieves it, or nothing if any does.
  std::optional<Cell> move = {};
};

/// Told the nodes so far; says whether to stop. `nodes_to_come` makes a guess, or gives 0 for none.
using Interruption =
    std::function<bool(std::uint64_t nodes, const std::function<double()>& nodes_to_come)>;

/// Decides goals on one board by depth-first proof-number search, in turns with the Maker-Breaker
/// prover where that may serve. What they learn serves later goals.
class Prover {
 public:
  /// The two share `settings.memory`. `interrupted` is asked every few thousand nodes. Once it says
  /// so, searching stops for good.
  Prover(const Geometry& geometry, const Pruning& pruning, const breaker::BreakerSettings& settings,
         Interruption interrupted = {});

  Winner decide(const Goal& goal);
  /// The least horizon within which the attacker wins. Requires that it does win. Nothing if the
  /// search had to stop.
  std::optional<int> distance(Goal goal);
  /// Requires that the side to move cannot win at once.
  Decision decide_with_move(const Node& node);

  [[nodiscard]] Node node_of(const Goal& goal) const {
    return {lines_, goal.position, goal.mover_attacks, goal.horizon};
  }

  /// A move that it has found to succeed, if it still knows of one.
  [[nodiscard]] std::optional<Cell> recall_move(Node node) const;

  /// Asks the Maker-Breaker prover alone, with the attacker as Maker. The nodes to come are
  /// guessed only at a root.
  breaker::Defence block(const Node& node, breaker::Cost limit, bool is_root = false);

  /// Searches from now on as a new prover would, in the memory that it already has.
  void forget();

  /// Stops searching once `nodes()` reaches `total`.
  void limit_nodes(std::uint64_t total) { node_limit_ = total; }

  /// How many positions the two have looked at, counting each visit.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_ + (breaker_ ? breaker_->nodes() : 0); }

  /// Whether a limit or the interruption has been reached.
  bool must_stop(const std::function<double()>& nodes_to_come = [] { return 0.0; });

 private:
  /// What is known of one node.
  struct Entry {
    ProofNumbers numbers;
    /// The moves that are not yet refuted. Once the mover has succeeded, the one that does.
    Cells open_moves;
    /// The moves that have been looked at.
    Cells tried_moves;
  };

  Decision take_turns(const Node& root, const std::function<Decision()>& search);
  ProofNumbers visit(Node& node, ProofNumbers limits);
  breaker::Cost try_to_block(const Node& node);
  std::optional<Cell> expand(const Node& node, const CellWeights& weights, ProofNumbers limits,
                             Entry& entry);
  bool must_pause() { return must_stop() || nodes() >= turn_ends_; }

  Geometry geometry_;
  std::vector<Cells> lines_;
  std::vector<Symmetry> symmetries_;
  Pruning pruning_;
  breaker::BreakerSettings settings_;
  NodeTable<Entry> table_;
  /// Made when it is first needed.
  std::optional<breaker::BreakerProver> breaker_;
  Interruption interrupted_;
  std::uint64_t nodes_ = 0;
  std::uint64_t node_limit_ = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t turn_ends_ = std::numeric_limits<std::uint64_t>::max();
  /// The dearest Maker-Breaker proof that this turn of the search may ask for.
  breaker::Cost block_limit_ = breaker::proved;
  std::uint64_t next_poll_ = 0;
  bool was_interrupted_ = false;
};

}  // namespace noughts::proof
