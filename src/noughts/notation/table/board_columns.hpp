#pragma once

#include <optional>
#include <span>
#include <string>

#include "noughts/notation/read/board_logs.hpp"
#include "noughts/notation/table/column_names.hpp"

namespace noughts::table {

/// Where a table has its positions, and how they are written: as text in one column, with a column
/// for each cell, or one-hot, with a 0 or 1 for each cell and mark. A plane is the 0s and 1s of one
/// mark, or of the free cells.
struct BoardColumns {
  ColumnIndexes columns;
  /// For a one-hot board: the index of each cell's X and of its O among the numbers in `columns`.
  ColumnIndexes x_places = {};
  ColumnIndexes o_places = {};
  /// Whether the columns' names say which plane is X's, so that no guess is needed.
  bool are_planes_named = false;
  /// If each cell is a number: the numbers for X, for O and for a free cell. They are learnt from
  /// many rows, since one board may not show them.
  std::vector<double> code = {};
  /// If each cell has a column: whether the table leaves free cells blank. If it does not, a row of
  /// blanks has no position, and is not the empty board.
  bool leaves_free_blank = true;

  /// Sets `key` to the text of the row's board columns, so that equal keys mean equal boards.
  void write_key(const Row& row, std::string& key) const;
  [[nodiscard]] Result<BoardLog> read(const Row& row, const ReadSettings& settings) const;
};

/// The way in which `columns` hold a board in most rows of `sample`. Nothing if they do not.
std::optional<BoardColumns> boards_in(const ColumnIndexes& columns, std::span<const Row> sample,
                                      const ReadSettings& settings);

/// One-hot planes whose names say whose they are, such as `cell0_x` and `cell0_o`.
std::optional<BoardColumns> named_planes(const ColumnNames& names, const AnyBoard& board);

/// The columns that most likely hold the boards, judged by their names and then by their contents.
std::optional<BoardColumns> find_board_columns(const ColumnNames& names,
                                               std::span<const Row> sample,
                                               const ReadSettings& settings);

/// The numbers in a list in any brackets, with `true` as 1. Empty if there is anything else.
std::vector<double> numbers_in(std::string_view text);

}  // namespace noughts::table
