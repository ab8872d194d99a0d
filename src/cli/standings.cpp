#include "cli/standings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cli/table.hpp"
#include "cli/terminal.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {

Standings::Standings(std::vector<std::string> names)
    : names_(std::move(names)),
      results_(names_.size(), std::vector<Score>(names_.size())),
      faults_(names_.size()) {}

void Standings::add(Schedule::Fixture fixture, Status result, bool forfeit) {
  results_[fixture.x][fixture.o].add(result, Mark::x);
  results_[fixture.o][fixture.x].add(result, Mark::o);
  if (forfeit) ++faults_[result == Status::x_won ? fixture.o : fixture.x];
  ++games_;
}

Json Standings::to_json() const {
  const std::vector ratings = rate(results_);
  const std::vector order = best_first();
  Json rows = Json::array();
  for (const std::size_t player : order) {
    const Score score = total(player);
    Json against = Json::array();
    for (const std::size_t rival : order)
      against.push(rival == player ? Json() : Json(results_[player][rival].points()));
    rows.push(Json::object({{"player", names_[player]},
                            {"points", score.points()},
                            {"wins", score.wins},
                            {"draws", score.draws},
                            {"losses", score.losses},
                            {"faults", faults_[player]},
                            {"elo", std::lround(ratings[player].elo)},
                            {"elo_error", std::lround(std::ceil(ratings[player].margin))},
                            {"against", against}}));
  }
  return rows;
}

void Standings::print() const {
  const std::vector ratings = rate(results_);
  const std::vector order = best_first();
  std::vector<Row> rows{
      {"#", "Player", "Points", "Wins", "Draws", "Losses", "Faults", "Elo", "+/-"}};
  std::vector<Row> crosstable{{"#", "Points against"}};
  for (const std::size_t player : order) {
    const Score score = total(player);
    const std::string rank = std::to_string(rows.size());
    rows.push_back({rank, printable(names_[player]), fmt::format("{:.1f}", score.points()),
                    grouped(score.wins), grouped(score.draws), grouped(score.losses),
                    grouped(faults_[player]), fmt::format("{:+}", std::lround(ratings[player].elo)),
                    fmt::format("{:.0f}", std::ceil(ratings[player].margin))});
    crosstable.front().push_back(rank);
    Row& row = crosstable.emplace_back(Row{rank, printable(names_[player])});
    for (const std::size_t rival : order) {
      row.push_back(rival == player ? "-"
                                    : fmt::format("{:.1f}", results_[player][rival].points()));
    }
  }
  print_table(rows, "rlr");
  fmt::print("\n");
  print_table(crosstable, "rlr");
}

Score Standings::total(std::size_t player) const {
  return std::accumulate(results_[player].begin(), results_[player].end(), Score{});
}

std::vector<std::size_t> Standings::best_first() const {
  std::vector<std::size_t> order(names_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t player) { return std::pair(-total(player).points(), player); });
  return order;
}

}  // namespace noughts::cli
