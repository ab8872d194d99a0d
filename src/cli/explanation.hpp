#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/json.hpp"
#include "noughts/analysis/reasons.hpp"
#include "noughts/game/setup.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts::cli {

/// One move of a game, judged.
struct ReviewedMove {
  Setup before;
  Cell cell = 0;
  /// Nothing where it is out of reach.
  std::optional<Appraisal> appraisal;

  [[nodiscard]] Slip slip() const { return appraisal ? slip_of(*appraisal, cell) : Slip::none; }
};

/// All that `explain` has to say of one position.
struct Explanation {
  Geometry geometry;
  Marks marks;
  std::vector<std::string> guesses;
  /// Or why the position is impossible.
  Result<Setup> setup;
  /// The moves that led here, if they were given.
  std::optional<std::vector<ReviewedMove>> moves = {};
  /// Empty unless the game is unfinished.
  Choice choice = {};
  /// Fails where the answer is out of reach.
  Result<Appraisal> appraisal = failure("");
};

Json to_json(const Explanation& explanation);
/// One screen. `player` is the name of the one whose `choice` it is.
void print(const Explanation& explanation, const std::string& player);
/// One line.
void print_briefly(const Explanation& explanation);

}  // namespace noughts::cli
