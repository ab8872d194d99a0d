#pragma once

#include <functional>
#include <vector>

#include "noughts/bots/program/driver.hpp"

namespace noughts {

struct WalkPlan {
  /// Any that it plays, by default.
  std::optional<Mark> side = {};
  GameGraph::Opponent opponent = {};
  std::uint64_t seed = 0;
  /// How many runs at a time.
  unsigned drivers = 1;
  /// Once it has a loss or a fault, it starts no game once it has been charged this much.
  Seconds time_if_defeated{0};
  /// Whether it still looks for chance then.
  bool is_thorough_if_defeated = false;
  /// Whether to go on asking a program that draws on chance, when all its games seem to be known.
  bool samples = true;
  /// Whether some of those games are steered. How often it gave each reply then means little.
  bool steers = true;
  TimeBudget budget = {};
  /// Called by one thread at a time.
  std::function<void(Mark side, const Sample&)> on_progress = {};
};

struct ProgramWalk {
  /// Those that it played, X first.
  std::vector<SideCheck> sides = {};
  std::vector<GameGraph> graphs = {};
};

/// Plays every game that one setup of a program can be led into, and replays in a fresh run the
/// loss or fault that it reports. Throws a Failure if it has no verdict: where a turn could not be
/// read, or the budget ran out first.
ProgramWalk walk_program(const DriverMaker& make_driver, const WalkPlan& plan);

}  // namespace noughts
