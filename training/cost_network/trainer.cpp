#include "trainer.hpp"

#include <algorithm>
#include <cmath>

#include "noughts/search/hot.hpp"

namespace noughts::training {
namespace {

using breaker::CostNetwork;

// In eight separate sums, which the compiler may then make at once without changing the result.
float dot(std::span<const float, CostNetwork::width> left,
          std::span<const float, CostNetwork::width> right) {
  std::array<float, 8> sums{};
  for (std::size_t first = 0; first < left.size(); first += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane)
      sums[lane] += left[first + lane] * right[first + lane];
  }
  return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
}

void put_rounded(std::string& bytes, float weight) {
  const auto rounded = static_cast<std::uint16_t>(
      static_cast<int>((weight * CostNetwork::scale) + (weight < 0 ? -0.5F : 0.5F)));
  bytes += static_cast<char>(rounded);
  bytes += static_cast<char>(rounded >> 8U);
}

}  // namespace

CostTrainer::CostTrainer(Rng& rng) {
  const auto scatter = [&](Row& row, float middle, float spread) {
    for (float& weight : row.weights)
      weight = middle + (spread * ((static_cast<float>(rng.below(2001)) / 1000) - 1));
  };
  for (Row& row : rows_) scatter(row, 0.002F, 0.012F);
  for (Row& row : inputs_) scatter(row, 0, 0.4F);
  scatter(outputs_, 0, 0.35F);
}

void CostTrainer::Row::descend(const Vector& gradient, float square, float rate) {
  mean_square = (0.998F * mean_square) + (0.002F * square) + 1e-9F;
  const float step = rate / std::sqrt(mean_square);
  constexpr float most = static_cast<float>(CostNetwork::largest_weight) / CostNetwork::scale;
  Vector moved;
  for (std::size_t index = 0; index < width; ++index) {
    const float weight = weights[index] - (step * gradient[index]);
    const float capped = weight < most ? weight : most;
    moved[index] = capped > -most ? capped : -most;
  }
  weights = moved;
}

void CostTrainer::Row::descend(const Vector& gradient, float rate) {
  descend(gradient, dot(gradient, gradient) / width, rate);
}

NOUGHTS_HOT float CostTrainer::learn(const CostExample& example, float rate) {
  const std::span rows = std::span(example.features.rows).first(example.features.size);
  Vector first{};
  for (const std::uint16_t row : rows) {
    for (std::size_t input = 0; input < width; ++input) first[input] += rows_[row].weights[input];
  }
  Vector second = biases_.weights;
  for (std::size_t input = 0; input < width; ++input) {
    first[input] = std::max(first[input], 0.0F);
    for (std::size_t unit = 0; unit < width; ++unit)
      second[unit] += first[input] * inputs_[input].weights[unit];
  }
  for (float& unit : second) unit = std::max(unit, 0.0F);
  const float error = (static_cast<float>(example.features.rough_cost) / breaker::nat) +
                      dot(second, outputs_.weights) - example.cost;

  // A few wild examples must not outweigh the rest.
  const float slope = std::clamp(error, -1.5F, 1.5F);
  const auto times = [](Vector vector, float factor) {
    for (float& each : vector) each *= factor;
    return vector;
  };
  Vector at_second = times(outputs_.weights, slope);
  for (std::size_t unit = 0; unit < width; ++unit) at_second[unit] *= second[unit] > 0 ? 1 : 0;
  const float dense_rate = 0.3F * rate;
  Vector at_first{};
  for (std::size_t input = 0; input < width; ++input) {
    if (first[input] == 0) continue;
    at_first[input] = dot(inputs_[input].weights, at_second);
    inputs_[input].descend(times(at_second, first[input]), dense_rate);
  }
  outputs_.descend(times(second, slope), dense_rate);
  biases_.descend(at_second, rate);
  const float square = dot(at_first, at_first) / width;
  for (const std::uint16_t row : rows) rows_[row].descend(at_first, square, rate);
  return std::abs(error);
}

std::string CostTrainer::rounded_weights() const {
  std::string bytes;
  bytes.reserve(2 * CostNetwork::weight_count);
  for (const Row& row : rows_) {
    for (const float weight : row.weights) put_rounded(bytes, weight);
  }
  for (std::size_t unit = 0; unit < width; ++unit) {
    for (const Row& input : inputs_) put_rounded(bytes, input.weights[unit]);
    put_rounded(bytes, biases_.weights[unit]);
    put_rounded(bytes, outputs_.weights[unit]);
  }
  return bytes;
}

}  // namespace noughts::training
