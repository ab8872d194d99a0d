#include "noughts/notation/table/row_reader.hpp"

#include <algorithm>
#include <set>

#include "noughts/base/csv.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/read/grid_lines.hpp"
#include "noughts/notation/read_position.hpp"
#include "noughts/notation/table/column_names.hpp"
#include "noughts/notation/table/json_row.hpp"

namespace noughts::table {
namespace {

constexpr std::size_t longest_row = std::size_t{16} << 20U;
constexpr std::size_t lines_ahead = 200;
constexpr std::string_view too_long = "it is over 16 MiB";
constexpr std::string_view too_wide = "the table has over 1,000 columns";

// How many of the fields are not blank.
std::size_t filled(const std::vector<std::string>& fields) {
  return fields.size() - std::ranges::count_if(fields, is_blank_field);
}

// Whether the fields hold numbers or a board, so that they are a row and not a header or a title.
bool is_data(const std::vector<std::string>& fields, const Geometry& geometry) {
  std::size_t cells = 0;
  std::vector<double> numbers;
  for (const std::string_view field : fields) {
    if (const std::optional number = parse_number<double>(trimmed(field))) {
      numbers.push_back(*number);
    } else if (is_cell_word(field)) {
      // Not a name such as `cell0_x`.
      cells += trimmed(field).empty() || (has(field, "_") && trimmed(field).size() > 1) ? 0 : 1;
    } else if ((std::cmp_greater_equal(field.size(), geometry.size()) &&
                read_position(field, {geometry})) ||
               (!grid::is_prose(field) && std::ranges::count_if(field, is_digit) > 2 &&
                !is_ascii_letter(trimmed(field)[0]))) {
      return true;
    }
  }
  // Columns may be named by their numbers.
  const bool counts_up = numbers.size() >= 3 && numbers.front() <= 1 &&
                         std::ranges::adjacent_find(numbers, [](double one, double next) {
                           return next != one + 1;
                         }) == numbers.end();
  return (!numbers.empty() && (!counts_up || std::cmp_less(numbers.size(), geometry.size()))) ||
         std::cmp_greater_equal(cells, geometry.size());
}

// Adds its column's number to each name that is blank or repeated, as in `move#3`.
void make_distinct(ColumnNames& names) {
  std::set<std::string> taken;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string name(trimmed(names[column]));
    const bool is_taken = !taken.insert(name).second;
    names[column] = name.empty() || is_taken ? name + "#" + std::to_string(column + 1) : name;
  }
}

// Whether a line of one field, above lines of several, is a title. If not, it names a single column
// whose values hold the separator, as `moves` does above `4 0 8`.
bool is_title(const std::string& line, char separator) {
  const bool names_moves = !columns_called({line}, {"moves"}).empty();
  return (separator == ' ' && !names_moves) || !grid::is_prose(line) || has(trimmed(line), " ") ||
         line.starts_with("sep=");
}

}  // namespace

RowReader::RowReader(ByteSource source, const Geometry& geometry)
    : scanner_(std::move(source), longest_row) {
  const std::deque<std::string>& ahead = scanner_.look_ahead(lines_ahead);
  const auto first = std::ranges::find_if_not(
      ahead, [](std::string_view line) { return is_blank_field(line) || is_code_fence(line); });
  const auto is_object = [](std::string_view line) {
    return trimmed(line).starts_with("{\"") && trimmed(line, " \t,").ends_with('}');
  };
  if (first == ahead.end()) return;
  is_document_ = begins_json_document(*first);
  is_json_ = is_document_ || trimmed(*first).starts_with('{') ||
             2 * std::ranges::count_if(ahead, is_object) >= std::ssize(ahead);
  if (!is_json_) find_header(ahead, geometry);
}

// The header is the line with the most fields before the first line of data. Everything up to that
// line of data is skipped.
void RowReader::find_header(const std::deque<std::string>& ahead, const Geometry& geometry) {
  separator_ = find_separator(ahead);
  std::vector<std::string> fields;
  std::size_t before_data = 0;
  for (; before_data < ahead.size(); ++before_data) {
    if (!split_csv(ahead[before_data], separator_, fields) || is_data(fields, geometry)) break;
    const bool is_rule = std::ranges::all_of(fields, grid::is_line_art);
    // A few lines into the table, another line as wide as the header is a row, though it has only
    // words.
    if (!is_rule && filled(fields) > 1 && filled(fields) <= filled(names_) &&
        filled(fields) + 1 >= names_.size() && has_header_ && before_data > 3)
      break;
    if (!is_rule && filled(fields) >= std::max<std::size_t>(filled(names_), 1) &&
        (filled(fields) > 1 || fields.size() == 1)) {
      // A line that differs from the header but is just as wide is also a row, unless a blank line
      // comes before it.
      if (filled(fields) == filled(names_) && filled(fields) > 1 && fields != names_ &&
          before_data > 0 && !trimmed(ahead[before_data - 1]).empty())
        break;
      names_ = fields;
      has_header_ = true;
    }
  }
  if (has_header_ && names_.size() == 1 && fields.size() > 1) {
    if (is_title(names_[0], separator_)) names_.clear();
    has_header_ = !names_.empty();
    // The table has one column. No line holds a line end, so this separator never splits a row.
    if (has_header_) separator_ = '\n';
  }
  if (names_.size() > max_columns && !is_blank_field(names_.back())) refuse(std::string(too_wide));
  make_distinct(names_);
  for (Row skipped; before_data > 0; --before_data) scanner_.next(skipped);
}

bool RowReader::next(Row& row) {
  while (scanner_.next(row)) {
    if (const std::optional line = scanner_.line()) {
      if (!is_json_ && read_record(*line, row)) return true;
      if (is_document_) scanner_.begin_json();
      // In JSON Lines, any other line is a title, a fence or a bracket round the rows.
      if (!is_json_ || is_document_ || !has_any(*line, {"{", "\""})) continue;
      row.json = line->size() > longest_row ? *line : trimmed(trimmed(*line), ",");
    }
    if (row.json.size() > longest_row) row.error = too_long;
    if (row.error.empty()) {
      read_json_row(row, names_);
    } else {
      row = {.line = row.line, .error = row.error};
    }
    return true;
  }
  return false;
}

bool RowReader::read_record(std::string_view line, Row& row) {
  if (is_code_fence(line) || (separator_ == '|' && grid::is_line_art(line))) return false;
  if (line.size() > longest_row) {
    row = {.line = row.line, .error = std::string(too_long)};
    return true;
  }
  scanner_.read_as_csv(separator_, row);
  if (row.error.empty() &&
      (std::ranges::all_of(row.values, is_blank_field) || row.values == names_))
    return false;
  fit_to_names(row);
  return true;
}

// Leaves the row with no more values than there are names.
void RowReader::fit_to_names(Row& row) {
  if (!has_header_ && row.values.size() > max_columns && !is_blank_field(row.values.back()))
    row.error = too_wide;
  if (has_header_ && row.values.size() > names_.size()) {
    while (row.values.size() > names_.size() && is_blank_field(row.values.back()))
      row.values.pop_back();
    // An answer such as `(1, 2)` may have been written last without its quotes.
    for (std::size_t extra = names_.size(); extra < row.values.size(); ++extra)
      row.values[names_.size() - 1].append(1, separator_).append(row.values[extra]);
    row.values.resize(names_.size());
  }
  while (names_.size() < row.values.size()) names_.push_back(std::to_string(names_.size() + 1));
}

}  // namespace noughts::table
