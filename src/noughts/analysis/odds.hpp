#pragma once

#include <cstddef>

#include "noughts/strategy/fraction.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {

struct Odds {
  Fraction x_wins;
  Fraction o_wins;
  Fraction draws;

  /// Requires a finished game.
  [[nodiscard]] Fraction& of(Status status) {
    if (status == Status::draw) return draws;
    return status == Status::x_won ? x_wins : o_wins;
  }
  [[nodiscard]] const Fraction& wins_of(Mark mark) const {
    return mark == Mark::x ? x_wins : o_wins;
  }

  bool operator==(const Odds&) const = default;
};

inline constexpr std::size_t default_position_limit = 1'000'000;

/// The exact chances of one game. Fails as soon as the two reach more than `position_limit`
/// unfinished positions. Requires policies for the same board.
Result<Odds> exact_odds(const Policy& x, const Policy& o,
                        std::size_t position_limit = default_position_limit);

}  // namespace noughts
