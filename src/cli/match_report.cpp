#include "cli/match_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/odds_report.hpp"
#include "cli/table.hpp"
#include "cli/terminal.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

Json to_json(const Score& score) {
  return Json::object({{"wins", score.wins},
                       {"draws", score.draws},
                       {"losses", score.losses},
                       {"points", score.points()}});
}

Json player_json(const std::string& name, const MatchScore& score) {
  return to_json(score.total())
      .set("player", name)
      .set("as_x", to_json(score.as_x))
      .set("as_o", to_json(score.as_o));
}

std::string share(std::uint64_t games, const Score& score) {
  return percent(static_cast<double>(games) /
                 static_cast<double>(std::max<std::uint64_t>(score.games(), 1)));
}

// `score` is X's.
void print_seating(const std::string& x, const std::string& o, const Score& score,
                   const std::optional<Odds>& odds) {
  std::vector<Row> rows{{"Result", "Games", "Share"}};
  if (odds) rows.front().insert(rows.front().end(), {"Expected", "Exactly"});
  const auto add_row = [&](const std::string& label, std::uint64_t games, Fraction Odds::* chance) {
    Row& row = rows.emplace_back(Row{label, grouped(games), share(games, score)});
    if (odds) row.insert(row.end(), {percent((*odds).*chance), short_fraction((*odds).*chance)});
  };
  add_row(fmt::format("X wins ({})", printable(x)), score.wins, &Odds::x_wins);
  add_row(fmt::format("O wins ({})", printable(o)), score.losses, &Odds::o_wins);
  add_row("Draws", score.draws, &Odds::draws);
  fmt::print("\n");
  print_table(rows, "lrrrl");
}

Row totals_row(const std::string& label, const Score& score) {
  const auto cell = [&](std::uint64_t games) {
    return fmt::format("{} {:>7}", grouped(games), share(games, score));
  };
  return {label, cell(score.wins), cell(score.draws), cell(score.losses),
          fmt::format("{:.1f}", score.points())};
}

}  // namespace

Json to_json(const MatchReport& report) {
  const Score for_x = report.score.for_x();
  Json json = Json::object({{"games", for_x.games()},
                            {"seed", report.seed},
                            {"x_wins", for_x.wins},
                            {"o_wins", for_x.losses},
                            {"draws", for_x.draws}});
  json.set("faults", report.faults[0] + report.faults[1]);
  if (report.interrupted()) json.set("interrupted", true);
  if (report.odds_as_x) json.set("expected", to_json(*report.odds_as_x));
  if (report.odds_as_o) json.set("expected_swapped", to_json(*report.odds_as_o));
  if (report.swap) {
    json.set("players", Json::array()
                            .push(player_json(report.first, report.score))
                            .push(player_json(report.second, report.score.reversed())));
  }
  return json;
}

void print(const MatchReport& report) {
  const MatchScore& score = report.score;
  fmt::print("{} against {}: {}, seed {}\n", printable(report.first), printable(report.second),
             games_played(score.total().games(), report.planned), report.seed);
  print_seating(report.first, report.second, score.as_x, report.odds_as_x);
  if (!report.swap) return;
  print_seating(report.second, report.first, score.as_o.reversed(), report.odds_as_o);
  fmt::print("\n");
  print_table({{"In all", "Wins", "Draws", "Losses", "Points"},
               totals_row(printable(report.first), score.total()),
               totals_row(printable(report.second), score.total().reversed()),
               totals_row("X", score.for_x()),
               totals_row("O", score.for_x().reversed())});
}

}  // namespace noughts::cli
