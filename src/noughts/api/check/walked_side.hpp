#pragma once

#include <string>
#include <vector>

#include "noughts/analysis/check.hpp"

namespace noughts::api {

/// What a walk found of one side of a player.
struct WalkedSide {
  SideCheck check;
  GameGraph graph;
  /// Why the player may have moves that the graph lacks, even if none was seen to vary: "it draws
  /// on the clock". Empty if there is no reason to think so.
  std::string why_inexact = {};
  /// For a player that was surveyed, as in `Survey`.
  std::vector<Seconds> costs = {};
  Seconds first_answers{0};
};

}  // namespace noughts::api
