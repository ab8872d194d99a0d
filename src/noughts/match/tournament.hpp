#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <vector>

#include "noughts/game/score.hpp"
#include "noughts/match/referee.hpp"

namespace noughts {

struct Competitor {
  PlayerFactory make_player;
  /// Whether one game may affect the next. Its games with each opponent are then played in order,
  /// by one player that starts afresh with that opponent.
  bool has_memory = false;
};

/// The games of a round robin, numbered from 0: one pair's after another's, the sides alternating.
class Schedule {
 public:
  struct Fixture {
    std::size_t x;
    std::size_t o;
  };

  Schedule(std::size_t players, std::uint64_t games_per_pair);

  [[nodiscard]] std::uint64_t games() const { return pairs_.size() * games_per_pair_; }
  [[nodiscard]] std::uint64_t games_per_pair() const { return games_per_pair_; }
  [[nodiscard]] Fixture fixture(std::uint64_t game) const;

 private:
  std::vector<Fixture> pairs_;
  std::uint64_t games_per_pair_;
};

struct TournamentPlan {
  Geometry geometry = {};
  std::uint64_t seed = 0;
  /// Games before this one have been played already.
  std::uint64_t first_game = 0;
  /// 0 for every core.
  unsigned threads = 0;
  std::stop_token stop = {};
  /// Given each game once it and all before it have ended, from one thread at a time.
  std::function<void(std::uint64_t game, const PlayedGame&)> on_game = {};
};

/// A game's dice depend on the seed and its number alone. A fault forfeits that game only. An
/// exception from `on_game` ends the tournament and comes out of here.
void play_tournament(const std::vector<Competitor>& competitors, const Schedule& schedule,
                     const TournamentPlan& plan);

}  // namespace noughts
