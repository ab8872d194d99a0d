#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "noughts/notation/read/games.hpp"
#include "noughts/notation/table/board_columns.hpp"
#include "noughts/notation/table/row_scanner.hpp"

namespace noughts::table {

/// Reads a position or a game from each row, whatever other columns it has, without looking ahead.
/// A row is a line, unless JSON's brackets or CSV's quotes show otherwise.
class BatchReader {
 public:
  struct Skipped {
    /// `blank`, `header` or `title`.
    std::string_view kind;
  };

  struct Entry {
    /// Where it begins, from 1.
    std::uint64_t line = 0;
    std::variant<Result<PastedGame>, Skipped> read;
  };

  BatchReader(ByteSource source, const ReadSettings& settings)
      : scanner_(std::move(source), max_input_size), settings_(settings) {}

  /// Nothing at the end.
  std::optional<Entry> next();

 private:
  std::variant<Result<PastedGame>, Skipped> read_line(std::string_view line);
  Result<PastedGame> read_multiline_record(Row& row);
  Result<PastedGame> read_row(std::string_view line);
  std::optional<Result<PastedGame>> read_columns(std::string_view line);
  std::optional<Result<PastedGame>> read_columns(const Row& row, const ColumnNames& names);
  [[nodiscard]] bool begins_rows(std::string_view line) const;
  [[nodiscard]] bool has_no_board(std::string_view line) const;

  RowScanner scanner_;
  ReadSettings settings_;
  bool has_begun_ = false;
  bool was_a_row_ = false;
  ColumnNames header_;
  char separator_ = ',';
  /// Those of the last row, and how many it had. They settle a row that could be read in two ways.
  std::optional<BoardColumns> columns_;
  std::size_t width_ = 0;
};

}  // namespace noughts::table
