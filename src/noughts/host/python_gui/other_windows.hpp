#pragma once

#include "noughts/bots/program/whole_bot.hpp"

namespace noughts {

/// Throws a Failure, with the functions that could be checked instead, if the file or folder has a
/// window that cannot be played. Otherwise it returns no program.
WholeBot refuse_other_windows(std::string_view name, const BotOptions& options);

}  // namespace noughts
