#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/base/text.hpp"

/// table/ reads tables of positions, answers or games, as CSV or as JSON, with no schema given.
/// RowScanner cuts a stream into rows. For `grade`, RowReader names their columns, and
/// `find_layout` decides from the first rows what each column holds: in a table with the header
/// `board;Move` and the row `X...O...X;1`, it finds positions in the first column and answers in
/// the second. For `explain --batch`, BatchReader finds the position in each row as it arrives.
namespace noughts::table {

/// A table's column names. The keys of nested JSON are joined by dots, as in `game.board`. A table
/// without a header has the names `1`, `2` and so on.
using ColumnNames = std::vector<std::string>;

/// Columns, by their indexes in the ColumnNames.
using ColumnIndexes = std::vector<std::size_t>;

inline constexpr std::size_t max_columns = 1000;

struct Row {
  /// The line on which the row begins, from 1.
  std::uint64_t line = 0;
  /// One for each column. A JSON array is kept as its text, and null is empty.
  std::vector<std::string> values = {};
  /// The object as it was written, if the table is JSON.
  std::string json = {};
  /// Why the row could not be read. Empty if it could.
  std::string error = {};
  /// Whether a quoted field of CSV goes on past the first line.
  bool is_multiline = false;

  /// Empty for a column that the row lacks.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < values.size() ? values[column] : std::string_view();
  }
};

inline bool is_blank_field(std::string_view field) {
  // This runs several times a row, and the first character nearly always settles it.
  return field.empty() || (field.front() <= ' ' && trimmed(field).empty());
}

inline bool are_blank(const Row& row, std::span<const std::size_t> columns) {
  return std::ranges::all_of(columns,
                             [&](std::size_t column) { return is_blank_field(row[column]); });
}

/// Whether this is the line that Markdown puts above and below a pasted table.
inline bool is_code_fence(std::string_view line) {
  if (!line.empty() && line.front() <= ' ') line = trimmed(line);
  return line.starts_with("```") || line.starts_with("~~~");
}

}  // namespace noughts::table
