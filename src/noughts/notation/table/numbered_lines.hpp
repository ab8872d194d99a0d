#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/os/text_lines.hpp"

namespace noughts::table {

/// The lines of a table, counted, with a way to look at the first ones before they are read.
class NumberedLines {
 public:
  /// A line over `limit` comes cut, but still over.
  NumberedLines(ByteSource source, std::size_t limit)
      : lines_(std::move(source), limit), limit_(limit) {}

  /// Up to `count` of the lines to come, and fewer if they pass the limit together.
  const std::deque<std::string>& look_ahead(std::size_t count);

  /// It lasts until the next call.
  std::optional<std::string_view> next();
  /// The next piece of a line that came cut. Empty at the end of the line.
  std::string_view more() { return ahead_.empty() ? lines_.more() : std::string_view(); }

  /// Of the last line that `next` gave, from 1.
  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] std::size_t limit() const { return limit_; }

 private:
  TextLines lines_;
  std::size_t limit_;
  std::deque<std::string> ahead_;
  std::string line_;
  std::uint64_t number_ = 0;
};

/// Adds lines to the CSV record in `fields`, whose last field has an open quote, until it is whole.
/// Returns its fault, or nothing.
std::string finish_record(NumberedLines& lines, char separator, std::vector<std::string>& fields);

/// The fault of a row whose quote runs on through that many more lines.
std::string stray_quote(std::uint64_t lines);

}  // namespace noughts::table
