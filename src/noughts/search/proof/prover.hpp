#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "noughts/game/symmetry.hpp"
#include "noughts/search/proof/reduce.hpp"
#include "noughts/search/proof/table.hpp"

namespace noughts::proof {

struct Goal {
  /// Must have no complete line.
  Position position;
  /// Whether it is the side to move that is to win, or the other.
  bool mover_attacks = true;
  /// Within how many moves of its own.
  int horizon = no_horizon;
};

struct Answer {
  Winner winner = Winner::unknown;
  /// If that is the side to move: a move that achieves it, or nothing if any does.
  std::optional<Cell> move = {};
};

/// Told the nodes so far; says whether to stop.
using Interruption = std::function<bool(std::uint64_t nodes)>;

/// Decides goals on one board by depth-first proof-number search. What it learns serves
/// later goals.
class Prover {
 public:
  /// `interrupted` is asked every few thousand nodes. Once it says so, searching stops for good.
  Prover(const Geometry& geometry, const Pruning& pruning, std::size_t memory,
         Interruption interrupted = {});

  Winner decide(const Goal& goal);
  /// The least horizon within which the attacker wins. Requires that it does win. Nothing if the
  /// search had to stop.
  std::optional<int> distance(Goal goal);
  /// Requires that the side to move cannot win at once.
  Answer decide_with_move(const Goal& goal);

  /// Searches from now on as a new prover would, in the memory that it already has.
  void forget() { table_.clear(); }

  /// Stops searching once `nodes()` reaches `total`.
  void limit_nodes(std::uint64_t total) { node_limit_ = total; }

  /// How many positions it has looked at, counting each visit.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  Numbers visit(Node& node, Numbers limits);
  std::optional<Cell> expand(const Node& node, const Weights& weights, Numbers limits,
                             Entry& entry);
  bool must_stop();

  std::vector<Cells> lines_;
  std::vector<Symmetry> symmetries_;
  Pruning pruning_;
  Table table_;
  Interruption interrupted_;
  std::uint64_t nodes_ = 0;
  std::uint64_t node_limit_ = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t next_poll_ = 0;
  bool was_interrupted_ = false;
};

}  // namespace noughts::proof
