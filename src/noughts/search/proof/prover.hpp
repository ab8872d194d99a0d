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

struct Question {
  /// Must have no complete line.
  Position position;
  /// Whether it is the side to move that is to win, or the other.
  bool mover_attacks = true;
  /// Within how many moves of its own.
  int horizon = no_horizon;
};

struct Answer {
  Verdict verdict = Verdict::open;
  /// If the verdict favours the side to move: a move that achieves it, or nothing if any does.
  std::optional<Cell> move = {};
};

/// Told the nodes so far; says whether to stop.
using Interruption = std::function<bool(std::uint64_t nodes)>;

/// Answers questions about one board by depth-first proof-number search. What it learns serves
/// later questions.
class Prover {
 public:
  /// `interrupted` is asked every few thousand nodes. Once it says so, searching stops for good.
  Prover(const Geometry& geometry, const Pruning& pruning, std::size_t memory,
         Interruption interrupted = {});

  Verdict decide(const Question& question);
  /// Requires that the side to move cannot win at once.
  Answer decide_with_move(const Question& question);

  /// Stops searching once `nodes()` reaches `total`.
  void limit_nodes(std::uint64_t total) { node_limit_ = total; }

  /// How many positions it has looked at, counting each visit.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  Numbers visit(Contest& contest, Numbers limits);
  std::optional<Cell> expand(const Contest& contest, const Survey& survey, Numbers limits,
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
