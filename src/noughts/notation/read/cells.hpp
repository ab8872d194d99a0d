#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read/board_reading.hpp"

namespace noughts {

/// What stands in each cell, row by row, as it was written: `X`, `None`, `-1`, `7`.
using CellWords = std::vector<std::string>;

/// Whether `word` names a mark or a free cell by itself, as `x` and `None` do. A number does not,
/// since its meaning depends on the other cells.
bool is_cell_word(std::string_view word);

/// Whether `word` names X or O, as `x`, `cross` and `Mark.O` do.
bool is_mark_word(std::string_view word);

/// Decides what the words mean, looking at them all: a 1 may be an X or a cell's own number.
/// Requires one word for each cell.
Result<BoardReading> read_cells(const CellWords& words, const AnyBoard& board);

/// The error for a count that does not suit the board, such as "row 2 has 4 cells, but a 3x3 board
/// needs 3".
tl::unexpected<Error> wrong_count(std::string_view where, std::size_t found, std::string_view noun,
                                  int needed, const AnyBoard& board);

}  // namespace noughts
