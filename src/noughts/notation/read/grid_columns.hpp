#pragma once

#include "noughts/notation/read/board_reading.hpp"
#include "noughts/notation/read/grid_lines.hpp"

namespace noughts::grid {

/// What was removed from round the rows, which helps to tell where their cells are.
struct Labels {
  std::optional<std::string> of_columns;
  bool before_rows = false;
};

/// Cuts rows into cells, at a separator, at spaces or by column, and reads them. Requires as many
/// rows as the board has.
Result<BoardReading> read_rows(const TextRows& rows, const Labels& labels, const AnyBoard& board);

}  // namespace noughts::grid
