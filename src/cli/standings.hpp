#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/json.hpp"
#include "noughts/analysis/elo.hpp"
#include "noughts/match/tournament.hpp"

namespace noughts::cli {

/// A tournament's results so far.
class Standings {
 public:
  explicit Standings(std::vector<std::string> names);

  /// A forfeit counts as a fault of the loser's.
  void add(Schedule::Fixture fixture, Status result, bool forfeit);

  [[nodiscard]] std::uint64_t games() const { return games_; }

  /// Best first.
  [[nodiscard]] Json to_json() const;
  void print() const;

 private:
  [[nodiscard]] Score total(std::size_t player) const;
  [[nodiscard]] std::vector<std::size_t> best_first() const;

  std::vector<std::string> names_;
  Crosstable results_;
  std::vector<std::uint64_t> faults_;
  std::uint64_t games_ = 0;
};

}  // namespace noughts::cli
