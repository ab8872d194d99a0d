#pragma once

#include <vector>

#include "noughts/bots/whole/program.hpp"
#include "noughts/bots/whole/tour.hpp"

namespace noughts {

struct ProgramCheck {
  /// In the program's order.
  std::vector<SetupCheck> setups;
  /// Those of its strongest level: for each side, the worst.
  std::vector<SideCheck> sides = {};
  /// Why it has none.
  std::optional<Error> reason = {};
  std::vector<std::string> assumptions = {};
};

/// The highest of its answers', or 0.
int rank_of(const ProgramSetup& setup);

/// Whether its label says that the program has a stronger level.
bool is_outranked(const ProgramSetup& setup, const std::vector<ProgramSetup>& all);

/// Tours every setup. Setups make one level if their labels name it, or they differ only in marks
/// or in who starts. The
/// strongest is the one that fares best, of those that no other outranks by its label.
ProgramCheck check_program(const WholeProgram& program, TourPlan plan);

}  // namespace noughts
