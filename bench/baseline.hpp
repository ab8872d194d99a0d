#pragma once

#include <cstdint>
#include <random>

#include "noughts/game/geometry.hpp"
#include "noughts/game/score.hpp"

namespace noughts::bench {

/// Random games as most people would write them: a nine-cell array, a list of free cells, mt19937
/// and eight line tests after each move. Compiled at -O3. Returns X's score.
Score play_baseline_games(std::uint64_t games, std::mt19937& generator);

/// The same loop on any board, with every line tested after each move.
Score play_baseline_games(const Geometry& geometry, std::uint64_t games, std::mt19937& generator);

}  // namespace noughts::bench
