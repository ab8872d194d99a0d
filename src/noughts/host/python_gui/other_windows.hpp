#pragma once

#include "noughts/bots/program/whole_bot.hpp"

namespace noughts {

/// Throws a Failure if the file or folder opens a window with a toolkit that cannot be played, such
/// as Swing or pygame. The message names functions that could be checked instead. Otherwise the
/// result has no program.
WholeBot refuse_other_windows(std::string_view name, const BotOptions& options);

}  // namespace noughts
