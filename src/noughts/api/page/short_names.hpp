#pragma once

#include <string>
#include <vector>

#include "noughts/players/entrant.hpp"

namespace noughts::api {

/// A printable name for each player, with a folder only where that tells two apart: `bot.py:move`,
/// `ann/bot.py:move`. No two are alike, and none is the full name of a player named otherwise.
std::vector<std::string> short_names(const std::vector<Entrant>& entrants);

}  // namespace noughts::api
