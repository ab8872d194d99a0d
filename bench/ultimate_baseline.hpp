#pragma once

#include <cstdint>
#include <random>

#include "noughts/game/score.hpp"

/// Ultimate as most people would write it: arrays of cells, a vector of legal moves, mt19937, eight
/// line tests, and a tree of nodes on the heap. Compiled at -O3.
namespace noughts::bench {

/// Returns X's score.
Score play_baseline_ultimate(std::uint64_t games, std::mt19937& generator);

/// UCT for O's answer to the centre. Returns the visits of its choice.
int search_baseline_ultimate(int playouts, std::mt19937& generator);

}  // namespace noughts::bench
