#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/api/check.hpp"

namespace noughts::api {

struct PageRequest {
  /// By default, the built-in policies.
  std::vector<PlayerSpec> players = {};
  std::optional<std::uint64_t> seed = {};
  BotSettings bots = {};
  WalkLimits walk = {};
};

struct PageReport {
  /// The whole page, which needs no other file and no network.
  std::string html;
  std::vector<CheckReport> players;
};

/// A page in which to play and study these players, on 3x3. A player whose move depends on earlier
/// games is refused.
Result<PageReport> page(const PageRequest& request, const Control& control = {});

/// The page's size as `bytes`, and `players` as a check gives them.
std::string to_json(const PageReport& report);

}  // namespace noughts::api
