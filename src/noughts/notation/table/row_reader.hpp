#pragma once

#include <deque>
#include <optional>
#include <string>

#include "noughts/game/geometry.hpp"
#include "noughts/notation/table/row_scanner.hpp"

namespace noughts::table {

/// Reads CSV with any usual separator, JSON Lines or a JSON array of objects, in bounded memory. It
/// skips titles, code fences, blank rows and repeats of the header.
class RowReader {
 public:
  /// Reads ahead to find the table's form and its header. It needs `geometry` because a line with a
  /// board in it is a row, and not a header.
  RowReader(ByteSource source, const Geometry& geometry);

  /// The columns' names. More are added as later rows show new keys or more fields.
  [[nodiscard]] const ColumnNames& names() const { return names_; }
  /// Nothing if the table is JSON.
  [[nodiscard]] std::optional<char> separator() const {
    return is_json_ ? std::nullopt : std::optional(separator_);
  }

  /// Reads the next row into `row`, whose memory it reuses. False at the end of the table.
  bool next(Row& row);

 private:
  /// Reads the CSV record that begins with `line`. False if it is no row of the table.
  bool read_record(std::string_view line, Row& row);
  void fit_to_names(Row& row);
  void find_header(const std::deque<std::string>& ahead, const Geometry& geometry);

  RowScanner scanner_;
  ColumnNames names_;
  bool has_header_ = false;
  char separator_ = ',';
  bool is_json_ = false;
  /// Whether the JSON is a document, whose objects may span lines or share one, and not JSON Lines.
  bool is_document_ = false;
};

}  // namespace noughts::table
