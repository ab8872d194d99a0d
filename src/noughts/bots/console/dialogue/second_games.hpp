#pragma once

#include "noughts/bots/console/dialogue/explorer.hpp"

namespace noughts::console {

/// Adds an ending for each setup's second game in one run, if that begins otherwise than its first.
/// Requires a program that does the same in every run.
void add_second_games(Console& console, std::vector<Ending>& endings);

}  // namespace noughts::console
