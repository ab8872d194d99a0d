#pragma once

#include "noughts/notation/read/board_reading.hpp"
#include "noughts/notation/read/grid_lines.hpp"

namespace noughts::grid {

/// The labels that were removed from round the rows, which help to tell where the cells are.
struct Labels {
  /// The line of column labels, with its spacing.
  std::optional<std::string> of_columns;
  /// Whether each row began with a label, which is now spaces.
  bool before_rows = false;
};

/// Cuts rows into cells, at a separator, at spaces or by column, and reads them. Requires as many
/// rows as the board has.
Result<BoardReading> read_rows(const TextRows& rows, const Labels& labels, const AnyBoard& board);

}  // namespace noughts::grid
