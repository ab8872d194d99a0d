#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/analysis/setup_check.hpp"
#include "noughts/bots/program/driver.hpp"

namespace noughts {

/// Where a program itself puts one answer among the levels of a question.
struct Rank {
  /// From 1 for the weakest level. It is 0 if the program does not rank this answer.
  int value = 0;
  /// Names the question. Ranks are compared only within one scale.
  std::string scale = {};
  /// Whether it rests on the order of a list or on numbers, and not on words such as `hard`.
  bool is_assumed = false;
  /// Whether the scale has an easy and a hard end, but nothing shows which is which. The label of
  /// a button, for one, may name the level that is set or the level that a press would set.
  bool may_be_reversed = false;
};

/// One way through a program's menus that leads, or may lead, to a game against the computer.
struct ProgramSetup {
  struct Answer {
    SetupCheck::Answer words;
    Rank rank = {};
    /// Whether its words show that the question is of marks, or of who starts.
    bool is_of_seating = false;
    /// Whether the program did not offer it.
    bool is_a_guess = false;
    /// Whether it cannot change how the computer plays, as with an answer within a game.
    bool is_of_the_same_level = false;
    /// Whether it plainly chooses a level or an algorithm.
    bool chooses_the_opponent = false;
  };

  std::vector<Answer> answers;
  /// Empty if the game could not be learnt, and then there is a reason.
  DriverMaker make_driver = {};
  std::optional<Error> reason = {};
  /// In the one run that was learnt from.
  bool moved_first = false;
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
  TimeBudget budget = {};

  // Each path through the menus of a console, a page or a window becomes a setup in one of these
  // ways.
  using Answers = std::vector<ProgramSetup::Answer>;
  /// The answers lead to a game against the computer, which `make_driver` can play.
  void add_game(Answers answers, bool moved_first, DriverMaker make_driver);
  /// The answers may lead to such a game, but how to play it could not be learnt.
  void add_unlearnt(Answers answers, Error reason);
  /// The answers lead to a game in which the program failed, at its turn after the moves of `game`.
  void add_faulty(Answers answers, const Fault& fault, const Game& game,
                  SideCheck::Exhibit exhibit);

  /// Whether any setup has a computer player, be it a faulty one.
  [[nodiscard]] bool has_a_computer() const;
};

}  // namespace noughts
