#pragma once

#include "noughts/bots/program/whole_bot.hpp"

namespace noughts {

/// Builds and learns the program that `name` stands for: a source file, a folder, an executable or
/// `console:COMMAND`. Throws a Failure if it cannot be checked.
WholeBot console_bot(std::string_view name, const BotOptions& options, const TimeBudget& budget);

}  // namespace noughts
