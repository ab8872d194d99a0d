#pragma once

#include "noughts/analysis/rule_check.hpp"
#include "noughts/bots/program/program.hpp"
#include "noughts/diagnosis/game_log.hpp"

namespace noughts::diagnosis {

/// A setup whose games have been played.
struct PlayedSetup {
  const ProgramSetup* setup = nullptr;
  const GameLog* log = nullptr;
  bool has_computer = false;
  /// Whether to check the rules that need runs of their own. Setups share the code for those, so
  /// one setup of each mode is enough.
  bool is_tried_further = false;
  /// The side, if any, on which the computer is proved never to lose a first game.
  std::optional<Mark> unbeaten_side = {};
};

/// The walk of a weak computer seeks to beat it, and stops soon after. If `log` has no game that
/// the computer wins, this adds a few games that we try to lose.
void add_lost_games(GameLog& log, const ProgramSetup& setup, const TimeBudget& budget);

/// The checks of those rules on which the setup has any bearing, using up to `threads` runs at
/// once.
std::vector<RuleCheck> check_setup(const PlayedSetup& played, const TimeBudget& budget,
                                   unsigned threads);

/// Trouble with the program, or the end of the budget, leaves a rule unchecked. Any other error is
/// thrown as a Failure.
RuleCheck not_checked(Rule rule, const Error& trouble);

}  // namespace noughts::diagnosis
