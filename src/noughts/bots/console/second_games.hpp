#pragma once

#include "noughts/bots/console/explorer.hpp"

namespace noughts::console {

/// Plays several games in one run of each setup, changing sides where the program offers that.
/// Gives an ending for the first that goes otherwise than it would in a run of its own. Its answers
/// hold the games before it, which chance may make useless. Sets their `series_draws`.
std::vector<Ending> second_games(Console& console, std::vector<Ending>& endings);

}  // namespace noughts::console
