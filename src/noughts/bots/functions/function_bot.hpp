#pragma once

#include <string_view>

#include "noughts/bots/bot.hpp"

namespace noughts {

/// Whether `name` is a source file, perhaps followed by a colon and more.
bool names_a_function(std::string_view name);

/// `FILE:FUNCTION` or `FILE:EXPRESSION`. Its players share what probing finds.
Result<Bot> function_bot(std::string_view name, const BotOptions& options);

}  // namespace noughts
