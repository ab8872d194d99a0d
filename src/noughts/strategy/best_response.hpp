#pragma once

#include <unordered_map>

#include "noughts/search/minimax.hpp"
#include "noughts/strategy/fraction.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {

/// The moves that keep at least a draw, or all moves where the game is already lost.
Cells safe_moves(const Appraisal& appraisal);

/// The policy that, of all that play only safe moves, expects most points from one known opponent.
/// Among equals it takes the quickest win, then the lowest cell.
class BestResponse final : public Policy {
 public:
  /// It works out every position ahead, in exact fractions.
  static constexpr int max_board_size = 12;

  /// Requires a board of at most `max_board_size` cells. Does not keep `opponent`.
  explicit BestResponse(const Policy& opponent);

  [[nodiscard]] Choice choose(Position position) const override;

  /// The points that it expects from a game, with 1 for a win and 1/2 for a draw.
  [[nodiscard]] const Fraction& expected_points(Mark side) const {
    return side == Mark::x ? points_as_x_ : points_as_o_;
  }

 private:
  std::unordered_map<Position, Cell> moves_;
  Fraction points_as_x_;
  Fraction points_as_o_;
};

}  // namespace noughts
