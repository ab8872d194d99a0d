#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "noughts/search/breaker/node.hpp"

namespace noughts::breaker {

/// The natural logarithm of the number of nodes that a proof will take, in fixed point: `nat`
/// stands for 1.
using Cost = int;
inline constexpr Cost nat = 256;
/// The costs of a node that is proved, and of one where the search has found no defence.
inline constexpr Cost proved = -1;
inline constexpr Cost hopeless = 100 * nat;

/// The network's input for a node: which `rows` of its first layer to add up, and a rough cost for
/// it to correct.
struct CostFeatures {
  std::size_t size;
  Cost rough_cost;
  std::array<std::uint16_t, (3 * max_cells) + 16> rows;
};

/// Requires a reduced node, and its pairing.
CostFeatures features_of(const BoardLines& board, const BreakerNode& node, const Pairing& pairing);

/// A small network that guesses costs, in integers alone. It only orders the search, so any weights
/// give the same values.
class CostNetwork {
 public:
  static constexpr std::size_t rows = 7168;
  static constexpr std::size_t width = 32;
  static constexpr std::size_t hidden = 32;

  /// The weights are stored as the rows, and then for each hidden unit its inputs, its bias and its
  /// output.
  static constexpr std::size_t unit_size = width + 2;
  static constexpr std::size_t weight_count = (rows * width) + (hidden * unit_size);
  /// Weights are in fixed point, where `scale` stands for 1. Each is clamped to within 2 of 0, so
  /// that no sum of products overflows.
  static constexpr int scale = 1024;
  static constexpr int largest_weight = (2 * scale) - 1;

  /// Requires `weight_count` weights, each of two bytes with the low one first.
  explicit CostNetwork(std::string_view weights);

  static const CostNetwork& trained();

  /// The estimate, which is always above 0 and below `hopeless`.
  [[nodiscard]] Cost cost_of(const CostFeatures& features) const;

 private:
  struct alignas(64) Row : std::array<std::int16_t, width> {};

  std::vector<Row> rows_{rows};
  std::array<std::array<std::int16_t, width>, hidden> inputs_{};
  std::array<std::int32_t, hidden> biases_{};
  std::array<std::int32_t, hidden> outputs_{};
};

}  // namespace noughts::breaker
