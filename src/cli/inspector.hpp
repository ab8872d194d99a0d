#pragma once

#include <stop_token>

#include "cli/entrant.hpp"
#include "noughts/analysis/check.hpp"

namespace noughts::cli {

/// `--max-positions`. Its default is lower for a slow policy, so that a refusal comes soon.
std::size_t position_limit(const Arguments& arguments, bool slow);

/// Finds out how players play, showing progress, within the limits that a command's arguments set.
/// A board that is too large, or an interruption, ends the command.
class Inspector {
 public:
  Inspector(const Arguments& arguments, const Geometry& geometry, std::stop_token stop);

  /// `opponent` narrows the games to those that it plays.
  [[nodiscard]] Survey survey(const Entrant& entrant, Mark side,
                              const SharedPolicy& opponent = nullptr);
  [[nodiscard]] SideCheck check(const Entrant& entrant, Mark side);

 private:
  Geometry geometry_;
  SurveyPlan plan_;
  std::size_t limit_when_slow_;
  Rng rng_;
};

}  // namespace noughts::cli
