#pragma once

#include <vector>

#include "noughts/game/geometry.hpp"

/// The positions on which calls are tested. They are late in the game, so that even a plain minimax
/// answers at once, and X and O are to move in turn. They are the same in every run.
namespace noughts {

/// In each, one line lacks one cell, and that cell is the only good move whichever side moves. A
/// bot that takes it must be able to see the marks, whichever mark it thinks is its own.
std::vector<Position> positions_with_one_threat(const Geometry& geometry);

/// In each, both sides could win at once, so a bot's move shows which side it plays for.
std::vector<Position> positions_with_two_threats(const Geometry& geometry);

}  // namespace noughts
