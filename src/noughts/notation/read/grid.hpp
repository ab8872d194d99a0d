#pragma once

#include "noughts/notation/read/board_reading.hpp"
#include "noughts/notation/read/grid_lines.hpp"

namespace noughts {

/// Reads lines that are one board and nothing else, written on one line or drawn on several.
Result<BoardReading> read_grid(grid::TextRows lines, const AnyBoard& board);

}  // namespace noughts
