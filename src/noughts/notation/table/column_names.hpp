#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/any_game.hpp"
#include "noughts/notation/table/row.hpp"

namespace noughts::table {

/// The columns whose names are among `words`, in the order of `words`. Case, punctuation and the
/// outer keys of a nested name are ignored, so `bestmove` finds `Best_Move` and `eval.best-move`.
/// With `in_part`, one word of a name is enough.
ColumnIndexes columns_called(const ColumnNames& names,
                             std::initializer_list<std::string_view> words, bool in_part = false);

/// Columns whose names differ only by a cell or a count, such as `cell_0` to `cell_8`.
struct ColumnSeries {
  /// The words that the names share, each with a space before and after, such as ` cell `.
  std::string stem;
  /// Sorted by the cell or the count in their names.
  ColumnIndexes columns;
};

/// Every series of at least three columns.
std::vector<ColumnSeries> series_in(const ColumnNames& names, const AnyBoard& board);

/// The columns that a user's `selector` names. It is a name in any case, a number from 1,
/// `FIRST..LAST`, the stem of a series, or several of these with commas between.
Result<ColumnIndexes> select_columns(const ColumnNames& names, std::string_view selector,
                                     const AnyBoard& board);

/// The columns' names for a message: `'board'`, or `'x0' to 'x8'`.
std::string describe(const ColumnNames& names, const ColumnIndexes& columns);

}  // namespace noughts::table
