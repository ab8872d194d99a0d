#pragma once

#include <vector>

#include "noughts/game/geometry.hpp"

namespace noughts {

/// A position that shows whether a bot understood the board.
struct Puzzle {
  Position position;
  Cells good_moves = 0;
};

/// Late positions, which even a plain minimax answers at once, for each side in turn. Some are
/// solved by any bot that wins or blocks, and some only by one that knows which mark is its own.
std::vector<Puzzle> late_puzzles(const Geometry& geometry);

/// The first positions of a game, for bots that cannot answer one that they would never reach.
std::vector<Puzzle> opening_puzzles(const Geometry& geometry);

}  // namespace noughts
