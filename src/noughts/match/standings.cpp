#include "noughts/match/standings.hpp"

#include <algorithm>
#include <numeric>

namespace noughts {

void Standings::add(Schedule::Fixture fixture, Status result, bool forfeit) {
  results_[fixture.x][fixture.o].add(result, Mark::x);
  results_[fixture.o][fixture.x].add(result, Mark::o);
  if (forfeit) ++faults_[fixture.loser(result)];
  ++games_;
}

Score Standings::total(std::size_t player) const {
  return std::accumulate(results_[player].begin(), results_[player].end(), Score{});
}

std::vector<std::size_t> Standings::best_first() const {
  std::vector<std::size_t> order(results_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t player) { return std::pair(-total(player).points(), player); });
  return order;
}

}  // namespace noughts
