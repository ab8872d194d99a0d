#pragma once

#include <string>
#include <vector>

#include "examples.hpp"

namespace noughts::training {

/// The cost network in floating point, which learns by RMSProp.
class CostTrainer {
 public:
  /// With small random weights.
  explicit CostTrainer(Rng& rng);

  /// Returns the size of its error before, in nats.
  float learn(const CostExample& example, float rate);

  /// As a CostNetwork takes them.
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
  /// By input.
  std::array<Row, width> inputs_;
  Row biases_;
  Row outputs_;
};

}  // namespace noughts::training
