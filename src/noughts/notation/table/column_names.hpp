#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/any_game.hpp"
#include "noughts/notation/table/row.hpp"

namespace noughts::table {

/// The columns that are called one of `words`, in the order of those. Case, punctuation and the
/// keys round a nested one do not count. With `in_part`, one word of a name will do.
ColumnIndexes columns_called(const ColumnNames& names,
                             std::initializer_list<std::string_view> words, bool in_part = false);

/// Columns whose names differ only by a cell or a count, such as `cell_0` to `cell_8`.
struct ColumnSeries {
  /// The words that they share, each with a space before and after.
  std::string stem;
  /// In the order of their cells.
  ColumnIndexes columns;
};

std::vector<ColumnSeries> series_in(const ColumnNames& names, const AnyBoard& board);

/// What a user means by `selector`: a name in any case, a number from 1, `FIRST..LAST`, a series's
/// stem, or several of these with commas between.
Result<ColumnIndexes> select_columns(const ColumnNames& names, std::string_view selector,
                                     const AnyBoard& board);

/// `'board'` or `'x0' to 'x8'`.
std::string describe(const ColumnNames& names, const ColumnIndexes& columns);

}  // namespace noughts::table
