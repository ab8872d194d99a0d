#pragma once

#include <cstdint>
#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "noughts/match/standings.hpp"
#include "noughts/os/line_file.hpp"

namespace noughts {

/// All that decides a tournament's games.
struct TournamentSettings {
  /// The players as they were typed, and their names in the record.
  std::vector<std::string> players;
  std::vector<std::string> names;
  std::uint64_t games_per_pair = 0;
  AnyBoard board;
  std::uint64_t seed = 0;
  /// As for a Schedule.
  std::vector<std::optional<Mark>> only_sides = {};
  bool is_gauntlet = false;
  /// The settings for openings and clocks that are in use, by name.
  std::map<std::string, std::string> conditions = {};

  [[nodiscard]] Schedule schedule() const {
    return {players.size(), games_per_pair, Sides::alternating, only_sides, is_gauntlet};
  }
};

/// A tournament's record: a game a line, the first with the settings as well. No other run can
/// write it while this exists. Trouble is thrown as a Failure.
class TournamentRecord {
 public:
  /// `stop` ends a wait for a pipe.
  TournamentRecord(const std::string& name, std::stop_token stop)
      : name_(name), file_(name, FileLock::exclusive), stop_(std::move(stop)) {}

  /// Adds the recorded games to `standings`. With `adopt_seed` it takes the record's. It refuses
  /// any line that is not a game of `settings`, unless that is the last and was cut short.
  ///
  /// The file itself is untouched until the first game is added. Then it loses that last line, or
  /// all its lines if it was not resumed.
  void resume(TournamentSettings& settings, bool adopt_seed, Standings& standings);

  [[nodiscard]] const GameNumbers& games() const { return games_; }

  /// `game` counts from 0.
  void add(const TournamentSettings& settings, std::uint64_t game, Schedule::Fixture fixture,
           const RefereedGame& played);

  /// Sorts the lines, if games have been added to fill a gap. Nothing may be added afterwards.
  void put_in_order(const TournamentSettings& settings);

 private:
  /// What must be cut off the file before it is written to.
  enum class Excess : std::uint8_t { nothing, padding, last_line, all };

  Result<void> take_line(std::string_view line, TournamentSettings& settings,
                         const Schedule& schedule, bool adopt_seed, Standings& standings);
  void note(std::uint64_t game);
  void drop_excess();

  std::string name_;
  LineFile file_;
  std::stop_token stop_;
  GameNumbers games_;
  std::optional<std::uint64_t> last_game_;
  bool is_in_order_ = true;
  Excess excess_ = Excess::all;
};

}  // namespace noughts
