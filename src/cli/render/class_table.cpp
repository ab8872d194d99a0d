#include "cli/render/class_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/render/check.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/api/report/check_phrases.hpp"
#include "noughts/base/printable.hpp"

namespace noughts::cli {

ClassTable::ClassTable(const api::CheckRequest& request) {
  for (const api::PlayerSpec& player : request.players)
    name_width_ = std::max(name_width_, display_width(printable(player.name)));
  for (const Mark side : request.sides()) headings_.push_back(fmt::format("As {}", letter(side)));
}

void ClassTable::add(const api::CheckReport& report) {
  if (counts_.empty()) print_line(styled(Style::bold, line_of(headings_)));
  ++counts_[report.verdict()];
  std::vector cells{printable(report.player), styled(api::verdict_span(report.verdict()))};
  for (const SideCheck& side : report.sides) {
    if (side.side == Mark::o && cells.size() + 1 < headings_.size())
      cells.emplace_back("never moves first");
    cells.push_back(printable(api::side_in_brief(side)));
  }
  print_line(line_of(cells));
  print(api::row_remarks(report));
}

void ClassTable::finish() const {
  if (counts_.empty()) return;
  std::string totals;
  // Each verdict is put before the worse ones.
  for (const auto& [verdict, number] : counts_) {
    totals = fmt::format("{} {}{}{}", number, styled(api::verdict_span(verdict)),
                         totals.empty() ? "" : ", ", totals);
  }
  fmt::print("\n{}. Check one player alone for its full report.\n", totals);
}

// A row is printed before the later ones are known, so the columns cannot grow to fit. A cell that
// would run into the next column, such as a long list of keys, ends its line instead.
std::string ClassTable::line_of(const std::vector<std::string>& cells) const {
  constexpr std::size_t gap = 3;
  const std::array widths{name_width_, std::string_view("no-loss-found").size(),
                          std::string_view("no loss in all 10,640 games").size()};
  std::string line;
  std::size_t indent = 0;
  for (std::size_t column = 0; column + 1 < cells.size(); ++column) {
    const std::size_t room = widths[column] + gap;
    const std::size_t used = display_width(cells[column]);
    indent += room;
    line += cells[column];
    line += used < room ? std::string(room - used, ' ') : '\n' + std::string(indent, ' ');
  }
  return line + cells.back();
}

}  // namespace noughts::cli
