#pragma once

#include <string>
#include <vector>

#include "examples.hpp"

/// Trains the network that estimates how large a Maker-Breaker proof will be. No position is
/// solved: a node's target is the sum of the network's own estimates one move deeper, as in value
/// iteration. For example, if Maker has three moves whose best answers are estimated at 100 nodes
/// each, the node is taught a cost of about ln 300.
namespace noughts::training {

/// The cost network in floating point, which learns by RMSProp.
class CostTrainer {
 public:
  /// With small random weights.
  explicit CostTrainer(Rng& rng);

  /// Learns from one example. Returns the size of the error before learning, in nats.
  float learn(const CostExample& example, float rate);

  /// The weights, as the bytes that a CostNetwork takes.
  [[nodiscard]] std::string rounded_weights() const;

 private:
  static constexpr std::size_t width = breaker::CostNetwork::width;
  static_assert(breaker::CostNetwork::hidden == width, "one kind of vector serves both layers");
  using Vector = std::array<float, width>;

  // Weights that share the running mean of their squared gradients, and keep within the network's
  // range.
  struct Row {
    Vector weights{};
    float mean_square = 0.01F;

    void descend(const Vector& gradient, float square, float rate);
    void descend(const Vector& gradient, float rate);
  };

  std::vector<Row> rows_{breaker::CostNetwork::rows};
  /// The hidden layer's weights, with a row for each input.
  std::array<Row, width> inputs_;
  Row biases_;
  Row outputs_;
};

}  // namespace noughts::training
