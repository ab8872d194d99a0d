#pragma once

#include <functional>
#include <vector>

#include "noughts/bots/program/coverage.hpp"

namespace noughts {

/// How thoroughly to walk a program, which is to play every game that it can be led into. Times are
/// those that the program is charged, as in Turn::took.
struct WalkPlan {
  /// The side of the program to walk. By default, every side that it plays.
  std::optional<Mark> side = {};
  GameGraph::Opponent opponent = {};
  std::uint64_t seed = 0;
  /// How many runs of the program are played at once.
  unsigned drivers = 1;
  /// Once the program has lost or had a fault, no more games are started after this much time.
  Seconds time_if_defeated{0};
  /// Whether sampling goes on even after a loss or a fault.
  bool is_thorough_if_defeated = false;
  /// Whether to sample: to go on playing a program that uses randomness after all its games seem to
  /// be known, in case it has other replies.
  bool samples = true;
  /// Whether half of the sampled games are steered, as in Entropy::steers. That finds rare replies,
  /// but distorts how often each reply is seen.
  bool steers = true;
  TimeBudget budget = {};
  /// Called by one thread at a time.
  std::function<void(Mark side, const Sample&)> on_progress = {};
  /// Is told of each turn, by one thread at a time. `replay` leads to it, and `before` is the
  /// position from which we moved, which is the empty board at the start of a game too.
  std::function<void(const Replay& replay, Position before, const Turn&, const Driver&)> on_turn =
      {};
};

struct ProgramWalk {
  /// The sides that the program played, X first, and the graph of each.
  std::vector<SideCheck> sides = {};
  std::vector<GameGraph> graphs = {};
};

/// Plays every game that one setup of a program can be led into. The loss or fault that it reports
/// has been seen in a fresh run, with no move taken back. Throws a Failure if there is no verdict,
/// because a turn could not be read or the budget ran out.
ProgramWalk walk_program(const DriverMaker& make_driver, const WalkPlan& plan);

}  // namespace noughts
