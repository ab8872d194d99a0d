#pragma once

#include "noughts/bots/bot.hpp"
#include "noughts/bots/functions/language.hpp"
#include "noughts/bots/process/sandbox.hpp"

namespace noughts {

/// What a function sees in the sandbox: its own folder, its libraries, and those things in the
/// folders above that its source names and that are no classmate's.
SandboxView surroundings_of(const Source& source, Runtime runtime, const BotOptions& options);

}  // namespace noughts
