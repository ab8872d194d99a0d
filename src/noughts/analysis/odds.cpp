#include "noughts/analysis/odds.hpp"

#include <string>
#include <unordered_map>
#include <utility>

#include "noughts/base/failure.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts {
namespace {

Odds sum_over_plies(const Policy& x, const Policy& o, std::size_t position_limit) {
  const Geometry& geometry = x.geometry();
  Odds odds;
  // The chance of reaching each position flows forward a ply at a time, so only two plies are in
  // memory.
  std::unordered_map<Position, Fraction> reached{{Position{}, 1}};
  std::size_t positions = 0;
  while (!reached.empty()) {
    positions += reached.size();
    std::unordered_map<Position, Fraction> next;
    const auto total_for = [&](Position position) -> Fraction& {
      const Status status = geometry.status(position);
      return status == Status::ongoing ? next[position] : odds.of(status);
    };
    for (const auto& [position, chance] : reached) {
      const Choice choice = checked_choice(position.to_move() == Mark::x ? x : o, position);
      const Fraction unit = chance / total_weight(choice);
      for (const WeightedMove& move : choice) {
        total_for(position.after(move.cell)) += unit * move.weight;
      }
      if (positions + next.size() > position_limit) {
        refuse("these players reach more than " + std::to_string(position_limit) + " positions",
               Error::Remedy::max_positions);
      }
    }
    reached = std::move(next);
  }
  return odds;
}

}  // namespace

Result<Odds> exact_odds(const Policy& x, const Policy& o, std::size_t position_limit) {
  return attempt([&] { return sum_over_plies(x, o, position_limit); });
}

}  // namespace noughts
