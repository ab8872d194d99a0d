#include "cli/render/odds.hpp"

#include <fmt/format.h>

#include "cli/render/table.hpp"
#include "noughts/analysis/summary.hpp"
#include "noughts/base/printable.hpp"

namespace noughts::cli {

void print(const api::OddsReport& report) {
  const Odds& odds = report.odds;
  const auto row = [](const std::string& label, const Fraction& chance) {
    return TextRow{label, percent(chance), chance.get_str()};
  };
  print_table({{"Result", "Chance", "Exactly"},
               row(fmt::format("X wins ({})", printable(report.x)), odds.x_wins),
               row(fmt::format("O wins ({})", printable(report.o)), odds.o_wins),
               row("Draws", odds.draws)},
              "lrl");

  std::vector<TextRow> points{{"Points a game", "Expected", "Ceiling", "Exactly"}};
  const auto add = [&](Mark side, const std::string& name, const std::optional<Fraction>& ceiling) {
    if (!ceiling) return;
    const Fraction expected = odds.wins_of(side) + (odds.draws / 2);
    points.push_back({fmt::format("{} ({})", letter(side), printable(name)),
                      fmt::format("{:.4f}", expected.get_d()),
                      fmt::format("{:.4f}", ceiling->get_d()), ceiling->get_str()});
  };
  add(Mark::x, report.x, report.x_ceiling);
  add(Mark::o, report.o, report.o_ceiling);
  if (points.size() == 1) return;
  fmt::print("\n");
  print_table(points, "lrrl");
  fmt::print("The ceiling is the best response to that opponent that never risks a loss.\n");
}

}  // namespace noughts::cli
