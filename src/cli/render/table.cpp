#include "cli/render/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/terminal/terminal.hpp"

namespace noughts::cli {

void print_table(const std::vector<TextRow>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths;
  for (const TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  for (const TextRow& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - display_width(row[column]), ' ');
      const bool left = alignment[std::min(column, alignment.size() - 1)] == 'l';
      line += (column == 0 ? "" : "   ") + (left ? row[column] + padding : padding + row[column]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    fmt::print("{}\n", &row == rows.data() ? styled(Style::bold, line) : line);
  }
}

}  // namespace noughts::cli
