#pragma once

#include <cstdint>
#include <optional>

#include "noughts/search/minimax.hpp"

namespace noughts {

/// Proves where each move leads, on any board, with bounded effort. Threads may share one, and no
/// answer depends on what was asked before.
class Appraiser {
 public:
  /// The effort for one position: two or three seconds in all.
  static constexpr std::uint64_t max_nodes_for_values = 1'000'000;
  static constexpr std::uint64_t max_nodes_for_distances = 500'000;

  explicit Appraiser(const Geometry& geometry);

  /// Fails, and never guesses, where the answer is out of reach. Requires an unfinished position.
  [[nodiscard]] Result<Appraisal> appraise(Position position) const;

 private:
  Geometry geometry_;
  std::optional<Minimax> minimax_;
};

}  // namespace noughts
