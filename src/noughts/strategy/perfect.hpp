#pragma once

#include "noughts/search/best_moves.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {

/// Minimax: the quickest win or the slowest loss, equally likely among equals.
class Perfect final : public Policy {
 public:
  /// On larger boards some openings keep it thinking for seconds.
  static constexpr int max_board_size = 25;

  /// Requires a board of at most `max_board_size` cells.
  explicit Perfect(const Geometry& geometry) : Policy(geometry), best_moves_(geometry) {}

  [[nodiscard]] Choice choose(Position position) const override;

 private:
  BestMoves best_moves_;
};

}  // namespace noughts
