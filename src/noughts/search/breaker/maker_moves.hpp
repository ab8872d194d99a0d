#pragma once

#include "noughts/search/breaker/evaluator.hpp"

namespace noughts::breaker {

/// The moves that Breaker must answer in a reduced node, as its answers strike them off.
class MakerMoves {
 public:
  /// `node` must outlive it.
  MakerMoves(const BoardLines& board, const BreakerNode& node);

  /// Those still to be answered. A move that another outdoes is never among them.
  [[nodiscard]] Cells open() const { return undominated_ & unanswered_; }

  /// The heaviest of `among` that it has not given before. Requires that there is one.
  Cell next(Cells among) { return order_.next(among); }

  /// Takes a proved reply, which may answer many moves.
  void answer(const BreakerReply& reply);

  /// Once none is open: the cells that the proof uses. Maker could be given all the rest.
  [[nodiscard]] Cells zone() const;

 private:
  const BreakerNode& node_;
  HeaviestFirst order_;
  /// The cells that are in every line through this one, itself included.
  std::array<Cells, max_cells> companions_;
  Cells undominated_;
  Cells unanswered_;
  Cells used_ = 0;
};

}  // namespace noughts::breaker
