#pragma once

#include "noughts/bots/program/whole_bot.hpp"

namespace noughts {

/// Learns the tkinter program that `name` stands for: a Python file or a folder. It has no program
/// if there is none. Throws a Failure if it cannot be checked.
WholeBot window_bot(std::string_view name, const BotOptions& options, const TimeBudget& budget);

}  // namespace noughts
