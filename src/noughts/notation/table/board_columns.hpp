#pragma once

#include <optional>
#include <span>
#include <string>

#include "noughts/notation/read/board_logs.hpp"
#include "noughts/notation/table/column_names.hpp"

namespace noughts::table {

/// Where a table has its positions: in one column as text, in a column a cell, or one-hot.
struct BoardColumns {
  ColumnIndexes columns;
  /// For one-hot: the places of each cell's X and O among the numbers in `columns`.
  ColumnIndexes x_places = {};
  ColumnIndexes o_places = {};
  bool are_planes_named = false;
  /// For a number a cell: those for X, for O and for a free cell. One board may not show them.
  std::vector<double> code = {};
  /// For a column a cell: whether the table leaves free cells blank. If not, a row of blanks is no
  /// empty board.
  bool leaves_free_blank = true;

  /// All that decides a row's position.
  void write_key(const Row& row, std::string& key) const;
  [[nodiscard]] Result<BoardLog> read(const Row& row, const ReadSettings& settings) const;
};

/// How `columns` hold the boards of most of `sample`. Nothing if they do not.
std::optional<BoardColumns> boards_in(const ColumnIndexes& columns, std::span<const Row> sample,
                                      const ReadSettings& settings);

/// One-hot planes whose names say whose they are, such as `cell0_x` and `cell0_o`.
std::optional<BoardColumns> named_planes(const ColumnNames& names, const AnyBoard& board);

/// The likeliest columns, by their names and then by what they hold.
std::optional<BoardColumns> find_board_columns(const ColumnNames& names,
                                               std::span<const Row> sample,
                                               const ReadSettings& settings);

/// The numbers in a list in any brackets, with `true` as 1. Empty if there is anything else.
std::vector<double> numbers_in(std::string_view text);

}  // namespace noughts::table
