#pragma once

#include <optional>
#include <string>

#include "noughts/analysis/evaluation.hpp"
#include "noughts/api/common.hpp"

namespace noughts::api {

struct EvaluateRequest {
  PlayerSpec player;
  /// All the positions of the board.
  WeightTable::Positions positions;
  /// How many of the costliest positions to list.
  std::size_t most_positions = 0;
  std::optional<std::uint64_t> seed = {};
  BotSettings bots = {};
  WalkLimits walk = {};
};

struct EvaluateReport {
  Evaluation evaluation;
  /// For a whole program that always moves first, or never does. The other side's figures mean
  /// nothing.
  std::optional<Mark> only_side = {};
  /// Why the figures are only an estimate. Empty if they are exact.
  std::string doubt = {};
  /// How a function was called, and each guess that could hide a bug.
  std::string convention_spec = {};
  std::vector<std::string> assumptions = {};
};

/// How a player fares over the whole game. A player that is no policy is asked wherever it can be
/// led, and how often it gives each move stands for the chance of that move. Any error, even a
/// player's fault, is thrown as a Failure.
EvaluateReport evaluate(const EvaluateRequest& request, const Control& control);

std::string to_json(const EvaluateReport& report, const PositionTable& positions);

}  // namespace noughts::api
