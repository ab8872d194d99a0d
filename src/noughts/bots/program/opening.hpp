#pragma once

#include "noughts/bots/bot.hpp"
#include "noughts/bots/program/program.hpp"

/// What is the same in opening any kind of whole program.
namespace noughts {

struct WholeBot {
  /// Nothing if no file has a game of that kind.
  std::optional<WholeProgram> program;
  /// Its `file` is the one that was run, or would have been.
  BotFacts facts;
};

/// Its budget begins now.
TimeBudget budget_for(const BotOptions& options);

struct Attempt {
  /// Goes before its error, if it is not empty.
  std::string file;
  std::function<WholeBot()> open;
};

/// The first that has a game. Else the first that is broken, or throws a Failure, and so does this.
WholeBot first_with_a_game(const std::vector<Attempt>& attempts);

}  // namespace noughts
