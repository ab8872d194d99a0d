#include "cli/render/class_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "cli/render/check.hpp"
#include "cli/render/faults.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/analysis/summary.hpp"
#include "noughts/api/report/feedback.hpp"
#include "noughts/base/printable.hpp"

namespace noughts::cli {
namespace {

std::string cell_for(const SideCheck& side) {
  if (side.first_fault) return std::string(name_of(side.first_fault->first.kind));
  if (!side.lost_game) return side_summary(side);
  const bool is_typed = side.exhibit && !side.exhibit->clicks;
  return "loses to " + (is_typed ? printable(keys_in_words(side.exhibit->keys))
                                 : api::moves_to_type(*side.lost_game, side.side));
}

void print_remark(std::string_view text) { fmt::print("    {}\n", printable(text)); }

}  // namespace

ClassTable::ClassTable(const api::CheckRequest& request) {
  for (const api::PlayerSpec& player : request.players)
    name_width_ = std::max(name_width_, display_width(printable(player.name)));
  for (const Mark side : request.sides()) headings_.push_back(fmt::format("As {}", letter(side)));
}

void ClassTable::add(const api::CheckReport& report) {
  if (counts_.empty()) print_line(styled(Style::bold, line_of(headings_)));
  ++counts_[report.verdict()];
  std::vector cells{printable(report.player), styled_verdict(report.verdict())};
  for (const SideCheck& side : report.sides) {
    if (side.side == Mark::o && cells.size() + 1 < headings_.size())
      cells.emplace_back("never moves first");
    cells.push_back(cell_for(side));
  }
  print_line(line_of(cells));

  if (report.reason) print_remark(report.reason->message);
  for (const std::string& assumption : report.assumptions) print_remark("assumed: " + assumption);
  bool has_shown_fault = false;
  for (const SideCheck& side : report.sides) {
    if (const std::string note = api::side_note(report, side); !note.empty()) print_remark(note);
    if (side.first_fault && !std::exchange(has_shown_fault, true))
      print_remark(fault_words(side.first_fault->first, side.first_fault->second));
    if (side.first_fault && side.exhibit) print_remark(api::what_to_type(side));
  }
}

void ClassTable::finish() const {
  if (counts_.empty()) return;
  std::string totals;
  for (const auto& [verdict, number] : std::views::reverse(counts_)) {
    totals += fmt::format("{}{} {}", totals.empty() ? "" : ", ", number, styled_verdict(verdict));
  }
  fmt::print("\n{}. Check one player alone for its full report.\n", totals);
}

std::string ClassTable::line_of(const std::vector<std::string>& cells) const {
  // The longest verdict, and the usual longest summary.
  const std::array<std::size_t, 3> widths{name_width_, 13, 24};
  std::string line;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    line += cells[column];
    if (column + 1 < cells.size())
      line.append(widths[column] + 3 - std::min(widths[column], display_width(cells[column])), ' ');
  }
  return line;
}

}  // namespace noughts::cli
