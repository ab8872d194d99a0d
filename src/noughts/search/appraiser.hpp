#pragma once

#include <optional>

#include "noughts/search/minimax.hpp"

namespace noughts {

/// Proves where each move leads, on any board, with bounded effort. Threads may share one.
class Appraiser {
 public:
  explicit Appraiser(const Geometry& geometry);

  /// Fails, and never guesses, where the answer is out of reach. Requires an unfinished position.
  [[nodiscard]] Result<Appraisal> appraise(Position position) const;

 private:
  std::optional<Minimax> minimax_;
};

}  // namespace noughts
