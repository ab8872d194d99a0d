#include "noughts/notation/table/row_scanner.hpp"

#include <utility>

#include "noughts/base/csv.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/base/text.hpp"

namespace noughts::table {

const std::deque<std::string>& RowScanner::look_ahead(std::size_t count) {
  // A line over the limit is always the last one taken, so TextLines can still give its rest.
  std::size_t size = 0;
  for (std::optional<std::string_view> line;
       ahead_.size() < count && size < limit_ && (line = lines_.next());)
    size += ahead_.emplace_back(*line).size();
  return ahead_;
}

bool RowScanner::next(Row& row) {
  row.json.clear();
  row.error.clear();
  row.is_multiline = false;
  if (in_document_ && next_json_row(row)) {
    line_.reset();
    return true;
  }
  if (!next_line()) return false;
  row.line = line_number_;
  return true;
}

bool RowScanner::next_line() {
  if (ahead_.empty()) {
    line_ = lines_.next();
  } else {
    line_ = kept_line_ = std::move(ahead_.front());
    ahead_.pop_front();
  }
  line_number_ += line_ ? 1 : 0;
  return line_.has_value();
}

void RowScanner::read_as_csv(char separator, Row& row) {
  if (split_csv(line_.value_or(""), separator, row.values)) return;
  row.is_multiline = true;
  CsvRecord record = CsvRecord::open;
  for (std::size_t size = 0; record == CsvRecord::open && size <= limit_ && next_line();) {
    const std::string_view more = line_.value_or("");
    size += more.size() + 1;
    record = continue_csv(more, separator, row.values);
  }
  if (record != CsvRecord::whole) row.error = stray_quote_error(line_number_ - row.line);
}

void RowScanner::begin_json() {
  unscanned_ = line_.value_or("");
  unscanned_.remove_prefix(std::min(unscanned_.find_first_not_of(" \t"), unscanned_.size()));
  in_document_ = true;
  // JSON's strings cannot span lines, so one that lacks its closing quote ends with its line.
  json_.leave_string();
}

bool RowScanner::next_json_row(Row& row) {
  json_ = {};
  while (true) {
    if (row.json.empty()) row.line = line_number_;
    if (take_value(row.json)) return true;
    // A line over the limit, such as a whole array, arrives in pieces.
    unscanned_ = ahead_.empty() ? lines_.more() : std::string_view();
    if (!unscanned_.empty()) continue;
    in_document_ = in_array_ || !row.json.empty();
    if (!in_document_) return false;
    if (!next_line()) break;
    begin_json();
  }
  // A program that was killed between two rows leaves its array open, and later rows missing.
  if (std::exchange(in_array_, false) && row.json.empty())
    row.error = "the JSON array ends without its ']', so the file is cut short";
  return true;
}

// Whether `symbol` begins a row's value. A bracket of the array that holds the rows does not, and
// switches `in_array_` instead.
bool RowScanner::begins_value(char symbol) {
  if (symbol == (in_array_ ? ']' : '[')) {
    in_array_ = !in_array_;
    return false;
  }
  return in_array_ ? symbol != ',' && symbol != ' ' && symbol != '\t' : symbol == '{';
}

bool RowScanner::take_value(std::string& value) {
  while (!unscanned_.empty()) {
    const char symbol = unscanned_.front();
    const bool is_nested = json_.depth() > 0;
    // A string or a number in an array ends before the next comma or bracket.
    if (!value.empty() && !is_nested && !json_.in_string() && (symbol == ',' || symbol == ']'))
      return true;
    unscanned_.remove_prefix(1);
    if (value.empty() && !begins_value(symbol)) continue;
    if (value.size() <= limit_) value += symbol;
    json_.take(symbol);
    if (is_nested && json_.depth() == 0) return true;
  }
  return false;
}

bool begins_json_document(std::string_view line) {
  line = trimmed(line);
  return line == "{" || line == "[" ||
         (line.starts_with('[') && trimmed(line.substr(1)).starts_with('{'));
}

std::string stray_quote_error(std::uint64_t lines) {
  if (lines == 0) return "a quote in it is never closed";
  return "a stray quote in it takes in the next " + (lines == 1 ? "line" : counted(lines, "line"));
}

}  // namespace noughts::table
