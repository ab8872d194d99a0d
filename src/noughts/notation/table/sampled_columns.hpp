#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/table/layout.hpp"

namespace noughts::table {

inline std::optional<std::size_t> first_of(const ColumnIndexes& columns) {
  return columns.empty() ? std::nullopt : std::optional(columns.front());
}

/// A table's columns while their roles are being decided.
struct SampledColumns {
  const ColumnNames& names;
  /// The first rows of the table. There is at least one.
  std::span<const Row> sample;
  /// The roles that have been given so far.
  const Layout& layout;

  /// The part of the sample on which tests that parse text are run.
  [[nodiscard]] std::span<const Row> first_rows() const {
    return sample.first(std::min<std::size_t>(sample.size(), 50));
  }

  /// Whether the column already holds the board or the answer.
  [[nodiscard]] bool is_used(std::size_t column) const {
    return (layout.board && std::ranges::count(layout.board->columns, column) > 0) ||
           std::ranges::count(layout.answer, column) > 0;
  }

  /// The first of `columns` that is not used, and whose text passes `test` in most rows.
  template <typename Test>
  [[nodiscard]] std::optional<std::size_t> first_where(ColumnIndexes columns,
                                                       const Test& test) const {
    const std::span rows = first_rows();
    std::erase_if(columns, [&](std::size_t column) {
      const auto passes =
          std::ranges::count_if(rows, [&](const Row& row) { return test(row[column]); });
      return is_used(column) || 2 * passes <= std::ssize(rows);
    });
    return first_of(columns);
  }

  /// Whether the table has no header, so that its names are only numbers.
  [[nodiscard]] bool is_unnamed() const { return names.back() == std::to_string(names.size()); }

  /// The unused columns whose first value is X or O if `with_marks`, and otherwise the other unused
  /// columns.
  [[nodiscard]] ColumnIndexes unused(bool with_marks) const {
    ColumnIndexes columns;
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (!is_used(column) && is_mark_word(sample.front()[column]) == with_marks)
        columns.push_back(column);
    }
    return columns;
  }
};

}  // namespace noughts::table
