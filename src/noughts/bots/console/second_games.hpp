#pragma once

#include "noughts/bots/console/explorer.hpp"

namespace noughts::console {

/// Looks for bugs that show only after "Play again?", such as a board or a cache that is not reset.
/// For each setup, it plays several games in one run, changing sides if the program offers that,
/// and compares each with the same game in a run of its own.
///
/// The first game that differs becomes a new ending, whose answers include the moves of the games
/// before it. Those moves may not replay if the program uses randomness, which the caller must
/// check. This function also sets `series_draws` in the dialogues of `endings`.
std::vector<Ending> second_games(Console& console, std::vector<Ending>& endings);

}  // namespace noughts::console
