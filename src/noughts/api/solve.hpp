#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "noughts/api/common.hpp"
#include "noughts/game/setup.hpp"
#include "noughts/search/solver.hpp"

namespace noughts::api {

struct SolveRequest {
  /// In almost any notation. The empty board by default.
  std::optional<std::string> position = {};
  Geometry board = {};
  /// Who moved first. By default X, unless the board shows O.
  std::optional<Mark> first = {};
  /// The most bytes that the tables may take.
  std::size_t memory = SolveOptions{}.memory;
  /// After this long the value is unknown.
  std::optional<Seconds> time = {};
  /// 0 for every core. With more than one, the nodes differ from run to run.
  unsigned threads = 1;
  /// A file for a proof that `verify` can check. One that exists is replaced only by a whole one.
  std::optional<std::string> certificate = {};
  /// Replace `certificate` even if it holds something other than a proof.
  bool force = false;
};

struct SolveReport {
  Geometry board;
  Marks marks;
  std::vector<Guess> guesses;
  /// The position as play reached it, or why it is impossible.
  Result<Setup> setup;
  /// A finished game has a value and no move.
  Solution solution = {};
  Seconds time = {};
  bool interrupted = false;
  /// The file, if it was written. The time may run out after the value is known.
  std::optional<std::string> certificate = {};
};

/// Proves the value of a position. A stop gives a report without one.
Result<SolveReport> solve(const SolveRequest& request, const Control& control = {});

std::string to_json(const SolveReport& report);

}  // namespace noughts::api
