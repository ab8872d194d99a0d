#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/base/text.hpp"

/// Tables of positions, answers or games, as CSV or as JSON. RowReader cuts a file into rows of
/// text, and `find_layout` says from the first rows what each column holds. For
/// `board;Move` and `X...O...X;1`, it finds positions in the first column and answers in the
/// second.
namespace noughts::table {

/// Those of nested JSON are joined by dots. Where a table has none they are numbers from 1.
using ColumnNames = std::vector<std::string>;

/// Places among the names.
using ColumnIndexes = std::vector<std::size_t>;

inline constexpr std::size_t max_columns = 1000;

struct Row {
  /// Where it begins, from 1.
  std::uint64_t line = 0;
  /// In the order of the names. A JSON array is its text, and null is empty.
  std::vector<std::string> values = {};
  /// The object as it was written, if the table is JSON.
  std::string json = {};
  /// Why it could not be read, if so.
  std::string error = {};
  /// Whether a quoted field of CSV goes on past the first line.
  bool is_multiline = false;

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

/// The line that Markdown puts above and below a pasted table.
inline bool is_code_fence(std::string_view line) {
  if (!line.empty() && line.front() <= ' ') line = trimmed(line);
  return line.starts_with("```") || line.starts_with("~~~");
}

}  // namespace noughts::table
