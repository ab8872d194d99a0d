#pragma once

#include "noughts/bots/loader.hpp"

namespace noughts {

/// A function or an expression in a source file. Its players share what probing finds.
Bot function_bot(const Source& source, const BotOptions& options);

}  // namespace noughts
