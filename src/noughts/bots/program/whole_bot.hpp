#pragma once

#include "noughts/bots/bot.hpp"
#include "noughts/bots/program/program.hpp"

/// What is shared by the host's ways of opening a file or a folder as a console game, a page or a
/// window.
namespace noughts {

/// The result of opening a file or a folder as one kind of program.
struct WholeBot {
  /// Empty if no file has a game of that kind.
  std::optional<WholeProgram> program;
  /// Its `file` is the one that was run, or would have been.
  BotFacts facts;
};

/// The limits that `options` set. The time for the whole job starts to run now.
TimeBudget budget_for(const BotOptions& options);

/// One way of opening a name, such as one of a folder's files as a console game.
struct Attempt {
  /// If it is not empty, this is put before the message of an error.
  std::string file;
  std::function<WholeBot()> open;
};

/// Makes the attempts in order, and returns the first that finds a computer player, or else the
/// first game for two, unless a broken program came before it. With neither, the first trouble is
/// the result: a broken program is returned, and a Failure is thrown again. A Failure that is not
/// the program's doing, such as the end of the budget, is thrown at once.
WholeBot first_with_a_game(const std::vector<Attempt>& attempts);

}  // namespace noughts
