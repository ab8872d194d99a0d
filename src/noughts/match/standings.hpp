#pragma once

#include <cstdint>
#include <vector>

#include "noughts/match/elo.hpp"
#include "noughts/match/schedule.hpp"

namespace noughts {

/// The results of a schedule so far. Players go by their numbers in it.
class Standings {
 public:
  explicit Standings(std::size_t players)
      : results_(players, std::vector<Score>(players)), faults_(players) {}

  /// A forfeit counts as a fault of the loser's.
  void add(Schedule::Fixture fixture, Status result, bool forfeit);

  [[nodiscard]] std::uint64_t games() const { return games_; }
  [[nodiscard]] const Crosstable& results() const { return results_; }
  [[nodiscard]] std::uint64_t faults(std::size_t player) const { return faults_[player]; }
  [[nodiscard]] Score total(std::size_t player) const;
  [[nodiscard]] std::vector<std::size_t> best_first() const;

 private:
  Crosstable results_;
  std::vector<std::uint64_t> faults_;
  std::uint64_t games_ = 0;
};

}  // namespace noughts
