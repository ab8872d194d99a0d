#pragma once

#include "noughts/search/breaker/evaluator.hpp"

namespace noughts::breaker {

/// Tracks which of Maker's moves in a reduced node Breaker has yet to answer.
class MakerMoves {
 public:
  /// `node` must outlive it.
  MakerMoves(const BoardLines& board, const BreakerNode& node);

  /// The moves still to be answered. A move that another dominates is never among them.
  [[nodiscard]] Cells open() const { return undominated_ & unanswered_; }

  /// The cell of `among` with the heaviest lines that this has not returned before. Requires that
  /// there is one.
  Cell next(Cells among) { return order_.next(among); }

  /// Strikes off every move that this proved reply answers, which may be many.
  void answer(const BreakerReply& reply);

  /// The cells that the proof uses; Maker could be given all the others. Requires that no move is
  /// open.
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
