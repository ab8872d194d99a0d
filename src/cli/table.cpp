#include "cli/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/terminal.hpp"

namespace noughts::cli {
namespace {

// In terminal columns, without style codes.
std::size_t width_of(std::string text) {
  for (std::size_t start = 0; (start = text.find('\x1b')) != std::string::npos;) {
    text.erase(start, text.find('m', start) + 1 - start);
  }
  // fmt knows the width of wide characters, and shows it only in how much it pads.
  const std::size_t ample = 2 * text.size();
  return ample - (fmt::formatted_size("{:<{}}", text, ample) - text.size());
}

}  // namespace

void print_table(const std::vector<Row>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - width_of(row[column]), ' ');
      const bool left = alignment[std::min(column, alignment.size() - 1)] == 'l';
      line += (column == 0 ? "" : "   ") + (left ? row[column] + padding : padding + row[column]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    fmt::print("{}\n", &row == rows.data() ? styled(Style::bold, line) : line);
  }
}

}  // namespace noughts::cli
