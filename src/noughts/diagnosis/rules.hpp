#pragma once

#include <vector>

#include "noughts/analysis/rule_check.hpp"
#include "noughts/bots/program/levels.hpp"
#include "noughts/diagnosis/game_log.hpp"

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

class RuleChecker {
 public:
  /// `program` must outlive the checker, which uses up to `threads` runs of it at once.
  RuleChecker(const WholeProgram& program, std::uint64_t seed, unsigned threads)
      : program_(program), seed_(seed), threads_(threads), logs_(program.setups.size()) {}

  /// For `check_program`, so that the checker sees the games against the computer.
  [[nodiscard]] TurnObserver observer();

  /// The rules that apply to the program, in order. `walked` are the setups of its ProgramCheck.
  [[nodiscard]] std::vector<RuleCheck> check(const std::vector<SetupCheck>& walked) const;

 private:
  const WholeProgram& program_;
  std::uint64_t seed_;
  unsigned threads_;
  /// One for each of WholeProgram::setups.
  std::vector<GameLog> logs_;
};

}  // namespace noughts::diagnosis
