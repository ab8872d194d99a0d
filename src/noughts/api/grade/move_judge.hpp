#pragma once

#include <stop_token>
#include <unordered_map>
#include <vector>

#include "noughts/api/grade.hpp"
#include "noughts/notation/read/answer.hpp"
#include "noughts/search/analyser.hpp"

namespace noughts::api {

/// Grades moves on one size of board, and remembers the sound moves of the positions it has solved.
class MoveJudge {
 public:
  MoveJudge(const Geometry& geometry, const std::stop_token& stop)
      : geometry_(geometry), analyser_(geometry, stop) {}

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }

  /// Fills in the move's `best` and `grade`. Its `before` must be set, and so must its `cell` if
  /// that is on the board. Fails if the position is too hard to solve.
  Result<void> grade(GradedMove& move, bool is_readable);

  /// The same for an answer that gives several cells the highest weight. A player might choose any
  /// of them, so the worst counts.
  Result<void> grade_worst(GradedMove& move, const std::vector<Mention>& mentions);

 private:
  const Result<Cells>& sound_moves(Position position);

  Geometry geometry_;
  Analyser analyser_;
  std::unordered_map<Position, Result<Cells>> sound_moves_;
};

}  // namespace noughts::api
