#pragma once

#include <vector>

#include "noughts/analysis/rule_check.hpp"
#include "noughts/bots/program/levels.hpp"

/// diagnosis/ finds out whether a whole program keeps the rules of the game. It sees only a Driver,
/// so consoles, pages and windows go through the same code. For each setup:
///
/// 1. A GameLog collects how its games end. Against a computer, those are the games that
///    `check_program` plays anyway. With two players, two_player_games.hpp plays them.
/// 2. An EndJudge compares each end with the rules, and announcements.hpp reads what was said at
/// it.
///    ending_rules.hpp turns the findings into the checks of `wins`, `draws` and `result`.
/// 3. wrong_inputs.hpp plays some of the sound games again, with a taken cell or a bad input put
/// in,
///    and later_games.hpp plays them as the second and third games of a run.
///
/// A rule is called broken only after a fresh run has shown it again. Whatever could have an
/// innocent cause leaves the rule not checked. Here X is the player who moves first, whichever mark
/// the program draws.
namespace noughts::diagnosis {

struct Diagnosis {
  /// The verdict on the computer's play.
  ProgramCheck play;
  /// The rules that apply to the program, in order. A program that does not start has none.
  std::vector<RuleCheck> rules = {};
  /// As in CheckReport. `play` then has neither sides nor a reason.
  bool is_rules_only = false;
};

Diagnosis diagnose(const WholeProgram& program, const WalkPlan& plan);

}  // namespace noughts::diagnosis
