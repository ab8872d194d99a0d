#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/analysis/setup_check.hpp"
#include "noughts/bots/whole/table.hpp"

namespace noughts {

/// One way through a program's menus that leads, or may lead, to a game against the computer.
struct ProgramSetup {
  struct Answer {
    SetupCheck::Answer words;
    /// If its label names a level: the higher, the stronger.
    int rank = 0;
    /// Whether its words show that the question is of marks, or of who starts.
    bool is_of_seating = false;
    /// Whether the program did not offer it.
    bool is_a_guess = false;
    /// Whether it is given within a game, and so cannot change the level.
    bool is_of_the_same_level = false;
    /// Whether it may change the level even where another answer has named one.
    bool is_of_its_own_level = false;
  };

  std::vector<Answer> answers;
  /// Empty if the game could not be learnt, and then there is a reason.
  TableMaker sit = {};
  std::optional<Error> reason = {};
  /// In the one run that was learnt from.
  bool moved_first = false;
  /// Nothing says that it is another level, so it counts only if it is sound and no other is.
  bool is_a_long_shot = false;
  /// A fault that was met in learning it, and would cost time to see again.
  std::optional<SideCheck> known_fault = {};
};

struct WholeProgram {
  /// If it does not compile or start, by its own doing. It then has no setups.
  std::optional<Fault> broken = {};
  std::vector<ProgramSetup> setups = {};
  /// Whether all its games are as a rule played in a second or two.
  bool is_quick = false;
  std::vector<std::string> assumptions = {};
  /// Its budget began before the build.
  Allowance allowance = {};
};

}  // namespace noughts
