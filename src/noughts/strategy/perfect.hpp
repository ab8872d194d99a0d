#pragma once

#include "noughts/search/minimax.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {

/// Minimax: the quickest win or the slowest loss, equally likely among equals.
class Perfect final : public Policy {
 public:
  static constexpr int max_board_size = Minimax::max_board_size;

  /// Requires a board of at most `max_board_size` cells.
  explicit Perfect(const Geometry& geometry) : Policy(geometry), minimax_(geometry) {}

  [[nodiscard]] Choice choose(Position position) const override;

 private:
  Minimax minimax_;
};

}  // namespace noughts
