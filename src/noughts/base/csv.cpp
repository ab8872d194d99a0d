#include "noughts/base/csv.hpp"

#include <map>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

// Moves a quoted field from `rest`, which begins after the opening quote, to `field`. Returns
// whether it met the closing quote.
bool take_quoted(std::string_view& rest, std::string& field) {
  for (std::size_t quote = 0; (quote = rest.find('"')) != std::string_view::npos;) {
    field += rest.substr(0, quote);
    rest.remove_prefix(quote + 1);
    if (!rest.starts_with('"')) return true;
    field += '"';
    rest.remove_prefix(1);
  }
  field += rest;
  return false;
}

// Appends the fields of `rest`. Returns false if the last one's quote is still open.
bool add_fields(std::string_view rest, char separator, std::vector<std::string>& fields) {
  while (true) {
    std::string& field = fields.emplace_back();
    if (fields.size() >= max_csv_fields) {
      // A spreadsheet may write a separator for each of its 16,384 columns.
      field = trimmed(rest, {&separator, 1});
      return true;
    }
    const std::size_t start = std::min(rest.find_first_not_of(' '), rest.size());
    if (rest.substr(start).starts_with('"')) {
      rest.remove_prefix(start + 1);
      if (!take_quoted(rest, field)) return false;
    } else if (separator == ' ') {
      rest.remove_prefix(start);
    }
    const std::size_t end = rest.find(separator);
    field += rest.substr(0, end);
    if (end == std::string_view::npos) return true;
    rest.remove_prefix(end + 1);
  }
}

// For each number of fields from two up, how many lines belong to records with that many.
std::map<std::size_t, std::size_t> count_lines_by_fields(const std::deque<std::string>& lines,
                                                         char separator) {
  std::map<std::size_t, std::size_t> lines_by_count;
  std::vector<std::string> fields;
  CsvRecord record = CsvRecord::whole;
  std::size_t spanned = 0;
  for (const std::string& line : lines) {
    if (record == CsvRecord::open) {
      record = continue_csv(line, separator, fields);
      ++spanned;
    } else {
      record = split_csv(line, separator, fields) ? CsvRecord::whole : CsvRecord::open;
      spanned = 1;
    }
    if (record == CsvRecord::whole && fields.size() > 1) lines_by_count[fields.size()] += spanned;
  }
  return lines_by_count;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = "\"";
  bool at_start = !consists_of(text, "-.0123456789") || !parse_number<double>(text);
  for (const char symbol : text) {
    if (at_start && has("=+-@", {&symbol, 1})) cell += '\'';
    // A spreadsheet may also start a cell at a semicolon, where that is the local separator.
    at_start = has(";\t\r\n", {&symbol, 1}) || (at_start && (symbol == ' ' || symbol == '"'));
    cell.append(symbol == '"' ? 2 : 1, symbol);
  }
  return cell + '"';
}

bool split_csv(std::string_view record, char separator, std::vector<std::string>& fields) {
  fields.clear();
  return add_fields(separator == ' ' ? trimmed(record, " ") : record, separator, fields);
}

CsvRecord continue_csv(std::string_view line, char separator, std::vector<std::string>& fields) {
  fields.back() += '\n';
  if (!take_quoted(line, fields.back())) return CsvRecord::open;
  const std::size_t end = line.find(separator);
  if (!trimmed(line.substr(0, end)).empty()) return CsvRecord::broken;
  const bool is_whole =
      end == std::string_view::npos || add_fields(line.substr(end + 1), separator, fields);
  return is_whole ? CsvRecord::whole : CsvRecord::open;
}

char find_separator(const std::deque<std::string>& lines) {
  char best = '\n';
  std::size_t most = 0;
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    const std::map lines_by_count = count_lines_by_fields(lines, separator);
    std::size_t parted = 0;
    for (const auto& [count, agreeing] : lines_by_count) parted += agreeing;
    for (const auto& [count, agreeing] : lines_by_count) {
      // Sentences have spaces and drawn boards have bars, so these two are chosen only if no other
      // separator comes close, and nine lines in ten agree.
      const bool is_last_resort = separator == ' ' || separator == '|';
      if (is_last_resort && (2 * most >= parted || 10 * agreeing < 9 * parted)) continue;
      if (agreeing + parted <= most) continue;
      most = agreeing + parted;
      best = separator;
    }
  }
  return best;
}

}  // namespace noughts
