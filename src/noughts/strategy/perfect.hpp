#pragma once

#include "noughts/search/best_moves.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {

/// Minimax: the quickest win or the slowest loss, equally likely among equals.
class Perfect final : public Policy {
 public:
  /// Up to here a move takes about a tenth of a second at worst; on 7,4,4 it can take seconds.
  static constexpr int max_board_size = 27;

  /// Requires a board of at most `max_board_size` cells.
  explicit Perfect(const Geometry& geometry) : Policy(geometry), best_moves_(geometry) {}

  [[nodiscard]] Choice choose(Position position) const override;

  [[nodiscard]] bool is_slow() const override { return geometry().size() > 16; }

 private:
  BestMoves best_moves_;
};

}  // namespace noughts
