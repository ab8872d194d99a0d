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

/// Depth-first proof-number search on the real game. Every question has the form "can the attacker
/// force a win?", so a draw is two questions that are both answered no. A node keeps only the lines
/// that each side can still complete. reduce.hpp and moves.hpp shrink a node and its list of moves,
/// branches.hpp picks the move to search next, and certifier.hpp writes a finished proof out.
///
///     Prover prover(Geometry(), Pruning{}, {.memory = 1 << 20});
///     prover.decide({.position = {}, .mover_attacks = true});  // Winner::defender, on 3x3
namespace noughts::proof {

struct Goal {
  /// The position must have no complete line.
  Position position;
  /// Whether the attacker is the side to move, or the other side.
  bool mover_attacks = true;
  /// The attacker must win within this many moves of its own.
  int horizon = no_horizon;
};

struct Decision {
  Winner winner = Winner::unknown;
  /// If the winner is the side to move, this is a move that succeeds. It is empty if any move does.
  std::optional<Cell> move = {};
};

/// Is given the number of nodes so far, and returns whether to stop. It may call `nodes_to_come`
/// for an estimate of the work left, which is 0 if there is none.
using Interruption =
    std::function<bool(std::uint64_t nodes, const std::function<double()>& nodes_to_come)>;

/// Decides goals on one board. On boards with long lines it takes turns with the Maker-Breaker
/// prover. Both keep their tables from one goal to the next.
class Prover {
 public:
  /// The two provers share `settings.memory`. `interrupted` is called every few thousand nodes.
  /// Once it returns true, searching stops for good.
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

  /// A move that an earlier search found to succeed, if the table still has it.
  [[nodiscard]] std::optional<Cell> recall_move(Node node) const;

  /// Asks the Maker-Breaker prover alone, with the attacker as Maker. The nodes to come are
  /// guessed only at a root.
  breaker::Defence block(const Node& node, breaker::Cost limit, bool is_root = false);

  /// Searches from now on as a new prover would, in the memory that it already has.
  void forget();

  /// Stops searching once `nodes()` reaches `total`.
  void limit_nodes(std::uint64_t total) { node_limit_ = total; }

  /// How many positions the two provers have looked at, counting each visit.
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
  /// During this turn, a node is handed to the Maker-Breaker prover only if its proof is estimated
  /// to cost no more than this.
  breaker::Cost block_limit_ = breaker::proved;
  std::uint64_t next_poll_ = 0;
  bool was_interrupted_ = false;
};

}  // namespace noughts::proof
