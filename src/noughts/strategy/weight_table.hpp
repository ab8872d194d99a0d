#pragma once

#include <memory>
#include <span>
#include <vector>

#include "noughts/strategy/policy.hpp"
#include "noughts/strategy/position_table.hpp"

namespace noughts {

/// A weight for each cell of each row of a PositionTable. Only those of legal moves count.
class WeightTable final : public Policy {
 public:
  using Positions = std::shared_ptr<const PositionTable>;

  /// `weights` are an array of this `shape`, row by row. Throws a Failure that names the first row
  /// of an unfinished game with a weight that is negative or not finite, or with none on a legal
  /// move.
  WeightTable(Positions positions, std::vector<double> weights, std::span<const std::size_t> shape);

  /// The same chances as `policy`, which must be for the same board.
  WeightTable(Positions positions, const Policy& policy);

  [[nodiscard]] const PositionTable& positions() const { return *positions_; }

  /// One weight for each cell. In an unfinished position they are scaled so that the greatest is
  /// from 1/2 up to 1.
  [[nodiscard]] std::span<const double> weights(PositionTable::Row row) const {
    return std::span(weights_).subspan(row * cells_, cells_);
  }

  /// Weights in a ratio of small whole numbers are kept so. Other chances are rounded to 2^-48, and
  /// never to 0, or exact odds would run to many thousands of digits.
  [[nodiscard]] Choice choose(Position position) const override;

 private:
  void check_and_scale(PositionTable::Row row);

  Positions positions_;
  std::size_t cells_;
  std::vector<double> weights_;
};

}  // namespace noughts
