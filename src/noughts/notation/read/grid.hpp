#pragma once

#include "noughts/notation/read/board_reading.hpp"
#include "noughts/notation/read/grid_lines.hpp"

namespace noughts {

/// Reads lines that hold one board and nothing else, written on one line or drawn on several.
/// grid_lines finds a drawing's rows, grid_columns cuts them into cells, and cells decides what
/// each means.
Result<BoardReading> read_grid(grid::TextRows lines, const AnyBoard& board);

/// Whether `word` was meant as a board that counts its free cells, such as `x2/1o1/3`, even if a
/// count is wrong. Its digits must not be read as moves.
bool is_counted_board(std::string_view word, const AnyBoard& board);

}  // namespace noughts
