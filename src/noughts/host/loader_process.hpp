#pragma once

#include "noughts/bots/bot.hpp"
#include "noughts/bots/channel.hpp"
#include "noughts/bots/function/function_source.hpp"

namespace noughts {

/// Makes channels to the interpreter of `source`, running the loader script of its language, in a
/// sandbox unless the user has turned that off. Throws a Failure if the interpreter is missing, or
/// if the sandbox would hide a data file that the source names.
ChannelFactory loader_channels(const Source& source, const BotOptions& options);

}  // namespace noughts
