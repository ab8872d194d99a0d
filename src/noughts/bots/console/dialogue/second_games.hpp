#pragma once

#include "noughts/bots/console/dialogue/explorer.hpp"

namespace noughts::console {

/// For each setup whose second game in one run begins otherwise than its first, an ending for that.
/// Its answers hold a first game, which chance may make useless.
std::vector<Ending> second_games(Console& console, const std::vector<Ending>& endings);

}  // namespace noughts::console
