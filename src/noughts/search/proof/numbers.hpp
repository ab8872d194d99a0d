#pragma once

#include <algorithm>
#include <cstdint>

namespace noughts::proof {

/// A draw is a win for the defender.
enum class Winner : std::uint8_t { unknown, attacker, defender };

/// A line that needs N more cells has the weight `full_weight` / 2^N, rounded up.
inline constexpr std::uint32_t full_weight = 1U << 16U;

/// Estimates of the work that it would take to prove that the attacker wins, and that it does not.
/// One that is 0 is a proof, and the other is then `infinite`.
struct ProofNumbers {
  static constexpr std::uint32_t infinite = 1U << 31U;

  std::uint32_t proof;
  std::uint32_t disproof;

  /// Requires a winner that is known.
  static constexpr ProofNumbers of(Winner winner) {
    return winner == Winner::attacker ? ProofNumbers{0, infinite} : ProofNumbers{infinite, 0};
  }

  /// A first guess, never 0, from the weight of the attacker's lines and of those through its best
  /// cell. The powers and factors were tuned on empty boards; they steer the search and no more.
  static constexpr ProofNumbers guess(double potential, double best_cell, bool attacker_moves) {
    const double tempo = attacker_moves ? best_cell / 2 : -best_cell / 2;
    const double pressure = std::clamp((potential + tempo) / full_weight, 0.1, 7.0);
    const double squared = pressure * pressure;
    return {.proof = 1 + static_cast<std::uint32_t>((attacker_moves ? 64 : 512) / squared),
            .disproof = 1 + static_cast<std::uint32_t>(64 * squared * squared * squared)};
  }

  [[nodiscard]] constexpr Winner winner() const {
    if (proof == 0) return Winner::attacker;
    return disproof == 0 ? Winner::defender : Winner::unknown;
  }

  [[nodiscard]] constexpr bool below(ProofNumbers limits) const {
    return proof < limits.proof && disproof < limits.disproof;
  }
};

}  // namespace noughts::proof
