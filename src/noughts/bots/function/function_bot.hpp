#pragma once

#include <string_view>

#include "noughts/bots/bot.hpp"
#include "noughts/bots/function/hosted_function.hpp"
#include "noughts/bots/source/language.hpp"

namespace noughts {

/// Whether `name` is a source file, perhaps followed by a colon and more.
bool names_a_function(std::string_view name);

/// That file, or all of `name` if it has none.
std::string_view file_of_function(std::string_view name);

/// Says how to reach the loader of a source file, or throws a Failure if it cannot be run. The
/// Linux host passes `loader_channels`.
using LoaderStarter =
    std::function<ChannelFactory(const Source& source, const BotOptions& options)>;

/// `FILE:FUNCTION` or `FILE:EXPRESSION`. It is loaded now, to find how to call it, and fails if
/// that cannot be found. A file that is broken by its own doing gives players that only have
/// faults.
Result<Bot> function_bot(std::string_view name, const BotOptions& options,
                         const LoaderStarter& start_loader);
Result<Bot> function_bot(const std::shared_ptr<const HostedFunction>& hosted,
                         const BotOptions& options);

}  // namespace noughts
