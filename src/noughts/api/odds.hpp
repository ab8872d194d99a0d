#pragma once

#include <optional>
#include <string>

#include "noughts/analysis/odds.hpp"
#include "noughts/api/common.hpp"

namespace noughts::api {

struct OddsRequest {
  PlayerSpec x;
  PlayerSpec o;
  Geometry board = {};
  std::optional<std::uint64_t> seed = {};
  BotSettings bots = {};
  WalkLimits walk = {};
};

struct OddsReport {
  std::string x;
  std::string o;
  Odds odds;
  /// The most points a game that the side could expect from this opponent without risking a loss.
  /// It is known only against a policy, on a board of up to 12 cells.
  std::optional<Fraction> x_ceiling = {};
  std::optional<Fraction> o_ceiling = {};
};

/// The exact chances of one game. A player that is no policy is asked wherever its opponent can
/// lead it, and is refused if it varies, has a fault or remembers earlier games.
Result<OddsReport> odds(const OddsRequest& request, const Control& control = {});

std::string to_json(const OddsReport& report);

}  // namespace noughts::api
