#pragma once

#include <vector>

#include "noughts/game/rng.hpp"
#include "noughts/search/breaker/cost_network.hpp"

namespace noughts::training {

struct CostExample {
  breaker::CostFeatures features;
  /// The natural logarithm of the estimated number of nodes in the proof.
  float cost;
};

/// Walks one line of play, towards where a proof would spend its time. Each node on it is an
/// example: its cost is the sum of what `network` guesses for the answers to all of Maker's moves.
std::vector<CostExample> walk(const breaker::CostNetwork& network, Rng rng);

}  // namespace noughts::training
