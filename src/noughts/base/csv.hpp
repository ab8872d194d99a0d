#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace noughts {

/// `text` as a field of CSV: in quotes, and with a `'` before whatever a spreadsheet would take for
/// a formula.
std::string csv_cell(std::string_view text);

/// The most fields in a record. The last takes the rest of its line, so that junk needs little
/// memory.
inline constexpr std::size_t max_csv_fields = 1001;

/// Cuts a record into `fields`, and says whether it is whole: if not, a quoted field goes on in the
/// next line. A `separator` of a space stands for any number of them.
bool split_csv(std::string_view record, char separator, std::vector<std::string>& fields);

enum class CsvRecord : std::uint8_t {
  whole,
  open,
  /// Text follows the quote that would close the field, so the quote that opened it was a stray.
  broken
};

/// Adds the next line of a record that is not yet whole to its `fields`.
CsvRecord continue_csv(std::string_view line, char separator, std::vector<std::string>& fields);

/// The separator that gives most of `lines` the same number of fields: a tab, `;`, `,`, `|` or a
/// space. If none splits them it is a line feed, which leaves each line as one field.
char find_separator(const std::deque<std::string>& lines);

}  // namespace noughts
