#pragma once

#include <array>
#include <optional>
#include <string>

#include "noughts/analysis/odds.hpp"
#include "noughts/api/common.hpp"
#include "noughts/match/simulation.hpp"

namespace noughts::api {

struct MatchRequest {
  /// X in the first game.
  PlayerSpec first;
  PlayerSpec second;
  Geometry board = {};
  std::uint64_t games = 10'000;
  /// Change sides after every game.
  bool swap = false;
  /// A fresh one by default.
  std::optional<std::uint64_t> seed = {};
  /// 0 for every core.
  unsigned threads = 0;
  /// A file for the games. One that exists is replaced only when play ends or is stopped.
  std::optional<std::string> record = {};
  BotSettings bots = {};
};

struct MatchReport {
  std::string first;
  std::string second;
  bool swap = false;
  std::uint64_t planned = 0;
  std::uint64_t seed = 0;
  /// With the first player as X, and as O, where they are cheap to work out.
  std::optional<Odds> odds_as_x = {};
  std::optional<Odds> odds_as_o = {};
  MatchScore score = {};
  /// The first player's, and the second's.
  std::array<Forfeits, 2> forfeits = {};

  [[nodiscard]] bool interrupted() const { return score.total().games() < planned; }
};

/// A stop gives a report of the games so far.
Result<MatchReport> match(const MatchRequest& request, const Control& control = {});

std::string to_json(const MatchReport& report);

}  // namespace noughts::api
