#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "noughts/base/line_file.hpp"
#include "noughts/match/standings.hpp"

namespace noughts {

/// All that decides a tournament's games.
struct TournamentSettings {
  std::vector<std::string> players;
  std::uint64_t games_per_pair = 0;
  Geometry geometry;
  std::uint64_t seed = 0;
  /// As for a Schedule.
  std::vector<std::optional<Mark>> only_sides = {};

  [[nodiscard]] Schedule schedule() const {
    return {players.size(), games_per_pair, Sides::alternating, only_sides};
  }
};

/// A tournament's record: a game a line, the first with the settings as well. Trouble is thrown as
/// a Failure.
class TournamentRecord {
 public:
  explicit TournamentRecord(const std::string& name) : name_(name), file_(name) {}

  [[nodiscard]] bool is_empty() const { return file_.size() == 0; }

  /// Adds the recorded games to `standings`, and cuts off a torn last line. Refuses, and changes
  /// nothing, if they are not the games of `settings`. With `adopt_seed` it takes the record's.
  void resume(TournamentSettings& settings, bool adopt_seed, Standings& standings);

  /// `game` counts from 0.
  void add(const TournamentSettings& settings, std::uint64_t game, Schedule::Fixture fixture,
           const PlayedGame& played);

 private:
  std::string name_;
  LineFile file_;
};

}  // namespace noughts
