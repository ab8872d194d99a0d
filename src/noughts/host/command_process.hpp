#pragma once

#include <string_view>

#include "noughts/bots/protocols/protocol.hpp"

namespace noughts {

/// Makes channels to the processes of `command`, such as `python3 bot.py`, which run in a sandbox
/// only if the user asks for that. Throws a Failure if there is no such program.
CommandChannels command_channels(const Protocol& protocol, std::string_view command,
                                 const BotOptions& options);

}  // namespace noughts
