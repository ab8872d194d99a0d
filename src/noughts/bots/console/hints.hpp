#pragma once

#include "noughts/bots/bot.hpp"
#include "noughts/bots/console/calibration.hpp"

namespace noughts::console {

/// Throws a Failure if one is ill-formed.
Hints read_hints(const api::BotSettings& typed);

}  // namespace noughts::console
