#pragma once

#include <array>
#include <stop_token>
#include <vector>

#include "noughts/strategy/weight_table.hpp"

namespace noughts {

/// How a game ends for the policy.
struct Chances {
  double wins = 0;
  double draws = 0;
  double losses = 0;
};

/// A position that could be held, in which the policy may make a move that loses.
struct CostlyPosition {
  PositionTable::Row row = 0;
  /// The chance of reaching it against the worst opponent, and of making such a move there.
  double reach = 0;
  double blunder = 0;
  /// The likeliest of those moves.
  Cell cell = 0;
  /// The moves that keep its value.
  Cells best = 0;

  [[nodiscard]] double cost() const { return reach * blunder; }
};

struct SideEvaluation {
  Chances against_random;
  /// Against the opponent that makes a loss likeliest, and after that a win least likely.
  Chances worst_case;
  /// What the opponent that does best for itself can expect, with 1 for a win and -1 for a loss.
  double best_response = 0;
  /// Costliest first. For these, the worst opponent picks at random among its equally good moves.
  std::vector<CostlyPosition> costliest;
};

struct Evaluation {
  SideEvaluation as_x;
  SideEvaluation as_o;

  [[nodiscard]] double exploitability() const {
    return (as_x.best_response + as_o.best_response) / 2;
  }
};

/// Evaluates a policy over every position of its board, in floating point, and lists at most
/// `most_positions` of the costliest for each side. Throws a Failure once stopped.
Evaluation evaluate(const WeightTable& policy, std::size_t most_positions,
                    const std::stop_token& stop = {});

}  // namespace noughts
