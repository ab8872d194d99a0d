#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "noughts/analysis/check.hpp"
#include "noughts/api/common.hpp"

namespace noughts::api {

struct CheckRequest {
  std::vector<PlayerSpec> players;
  Geometry board = {};
  /// Both by default.
  std::optional<Mark> side = {};
  std::optional<std::uint64_t> seed = {};
  BotSettings bots = {};
  WalkLimits walk = {};
};

/// All that was found of one player.
struct CheckReport {
  std::string player;
  /// How a function was called.
  std::string convention = {};
  Player::Depends move_depends = Player::Depends::on_position;
  std::vector<SideCheck> sides = {};
  /// By side: the odds against `random` of the best player that never risks a loss. None where the
  /// board is too large.
  std::map<Mark, Odds> best_odds = {};

  /// The worse side's.
  [[nodiscard]] Verdict verdict() const;
};

/// Walks every game that each player can be led into. `on_report` is given each report as soon as
/// it is ready, in order. Among several players, one that cannot be found is reported as faulty.
Result<std::vector<CheckReport>> check(
    const CheckRequest& request, const Control& control = {},
    const std::function<void(const CheckReport&)>& on_report = {});

std::string to_json(const CheckReport& report);

}  // namespace noughts::api
