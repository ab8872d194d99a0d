#pragma once

#include <vector>

#include "noughts/game/geometry.hpp"

/// Late positions, which even a plain minimax answers at once, with each side to move in turn.
namespace noughts {

/// One line lacks one cell, and that cell is the only good move whichever side moves. A bot that
/// takes it can see the marks, whatever mark it takes itself to be.
std::vector<Position> puzzles_with_one_threat(const Geometry& geometry);

/// Each side lacks one cell of a line, so a bot shows whose side it is on.
std::vector<Position> puzzles_with_two_threats(const Geometry& geometry);

}  // namespace noughts
