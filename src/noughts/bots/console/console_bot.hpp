#pragma once

#include <optional>
#include <string_view>

#include "noughts/bots/bot.hpp"
#include "noughts/bots/whole/program.hpp"

namespace noughts {

struct ConsoleBot {
  /// Nothing if no file has a game loop.
  std::optional<WholeProgram> program;
  /// Its `file` is the one that was run, or would have been.
  BotFacts facts;
};

/// Builds and learns the program that `name` stands for: a source file, a folder, an executable or
/// `console:COMMAND`. Throws a Failure if it cannot be checked.
ConsoleBot console_bot(std::string_view name, const BotOptions& options);

}  // namespace noughts
