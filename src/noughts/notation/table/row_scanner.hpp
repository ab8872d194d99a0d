#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "noughts/base/json_scanner.hpp"
#include "noughts/notation/table/row.hpp"
#include "noughts/os/text_lines.hpp"

namespace noughts::table {

/// Cuts a stream into rows, in bounded memory. It gives one line at a time, and the caller says
/// whether that line begins a CSV record or a JSON document, either of which may span lines.
/// RowReader and BatchReader both read through it, and differ in how they decide that.
class RowScanner {
 public:
  /// A line or a row of over `limit` bytes is cut short, but is still longer than `limit`, so that
  /// the caller can tell.
  RowScanner(ByteSource source, std::size_t limit)
      : lines_(std::move(source), limit), limit_(limit) {}

  /// Up to `count` of the lines to come, and fewer if together they pass the limit.
  const std::deque<std::string>& look_ahead(std::size_t count);

  /// Moves to the next line or, within a JSON document, to the next row, whose `json` or `error` it
  /// sets. Sets `row.line` either way. False at the end.
  bool next(Row& row);

  /// The line that `next` moved to, which is valid until more is read. Nothing for a row of a JSON
  /// document.
  [[nodiscard]] std::optional<std::string_view> line() const { return line_; }

  /// Splits the current line into `row.values`, and reads on while a quoted field is open. Sets
  /// `row.error` if the quote is never closed, or if text follows the quote that closes it.
  void read_as_csv(char separator, Row& row);

  /// Makes `next` give the rows of the JSON that begins on the current line: the elements of an
  /// array, or objects that follow one another. `next` gives lines again after a line that leaves
  /// no bracket open.
  void begin_json();

 private:
  bool next_line();
  bool next_json_row(Row& row);
  bool begins_value(char symbol);
  /// Moves text from `unscanned_` to `value`, and says whether the value is now complete.
  bool take_value(std::string& value);

  TextLines lines_;
  std::size_t limit_;
  std::deque<std::string> ahead_;
  /// Owns the current line, if that came from `ahead_`.
  std::string kept_line_;
  std::optional<std::string_view> line_;
  std::uint64_t line_number_ = 0;

  bool in_document_ = false;
  bool in_array_ = false;
  JsonScanner json_;
  /// What is left of the current line, within a JSON document.
  std::string_view unscanned_;
};

/// Whether JSON whose rows may span lines or share one begins on this line: the line is a lone `[`
/// or `{`, or it opens an array of objects.
bool begins_json_document(std::string_view line);

/// The error for a CSV row whose quote runs on through `lines` more lines.
std::string stray_quote_error(std::uint64_t lines);

}  // namespace noughts::table
