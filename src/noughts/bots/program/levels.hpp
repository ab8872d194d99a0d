#pragma once

#include <map>
#include <vector>

#include "noughts/bots/program/program.hpp"
#include "noughts/bots/program/walk.hpp"

namespace noughts {

struct ProgramCheck {
  /// In the program's order.
  std::vector<SetupCheck> setups;
  /// For each side, a fault of any setup, or else the worst of its strongest level.
  std::vector<SideCheck> sides = {};
  /// The setups that those come from.
  std::map<Mark, DriverMaker> seating = {};
  /// Why it has none.
  std::optional<Error> reason = {};
  std::vector<std::string> assumptions = {};
};

/// Walks every setup. A loss counts unless the setup is outranked, and a fault counts in any.
ProgramCheck check_program(const WholeProgram& program, WalkPlan plan);

}  // namespace noughts
