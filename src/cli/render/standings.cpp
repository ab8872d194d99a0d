#include "cli/render/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/render/table.hpp"
#include "cli/render/words.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/base/printable.hpp"

namespace noughts::cli {

void print(const api::TournamentReport& report) {
  std::vector<TextRow> rows{
      {"#", "Player", "Points", "Wins", "Draws", "Losses", "Faults", "Elo", "+/-"}};
  std::vector<TextRow> crosstable{{"#", "Points against"}};
  const bool has_forfeits = std::ranges::any_of(
      report.standings, [](const auto& row) { return row.wins_by_forfeit > 0; });
  if (has_forfeits) rows.front().emplace_back("Wins by forfeit");
  for (const auto& [player, score, forfeits, elo, elo_error, against, wins_by_forfeit] :
       report.standings) {
    const std::size_t place = rows.size();
    const std::string rank = std::to_string(place);
    rows.push_back({rank, printable(player), fmt::format("{:.1f}", score.points()),
                    grouped(score.wins), grouped(score.draws), grouped(score.losses),
                    grouped(forfeits.count), fmt::format("{:+}", std::lround(elo)),
                    fmt::format("{:.0f}", std::ceil(elo_error))});
    if (has_forfeits) rows.back().push_back(grouped(wins_by_forfeit));
    crosstable.front().push_back(rank);
    TextRow& row = crosstable.emplace_back(TextRow{rank, printable(player)});
    for (std::size_t rival = 0; rival < against.size(); ++rival) {
      row.push_back(report.meet(place - 1, rival) ? fmt::format("{:.1f}", against[rival].points())
                                                  : "-");
    }
  }
  fmt::print("{}, {}, seed {}\n\n", counted(report.standings.size(), "player"),
             games_played(report.games, report.planned, report.distinct_games), report.seed);
  print_table(rows, "rlr");
  fmt::print("\n");
  print_table(crosstable, "rlr");
}

}  // namespace noughts::cli
