#pragma once

#include <cstdint>

#include "noughts/game/position.hpp"

namespace noughts {

/// Finished games, as one player saw them.
struct Score {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;

  [[nodiscard]] constexpr std::uint64_t games() const { return wins + draws + losses; }
  /// One for a win and a half for a draw.
  [[nodiscard]] constexpr double points() const {
    return static_cast<double>(wins) + (static_cast<double>(draws) / 2);
  }
  /// The same games as the opponent saw them.
  [[nodiscard]] constexpr Score reversed() const {
    return {.wins = losses, .draws = draws, .losses = wins};
  }

  /// Requires a finished game.
  constexpr void add(Status status, Mark own) {
    if (status == Status::draw) {
      ++draws;
    } else {
      ++(status == won_by(own) ? wins : losses);
    }
  }

  constexpr Score operator+(const Score& more) const {
    return {.wins = wins + more.wins, .draws = draws + more.draws, .losses = losses + more.losses};
  }
  constexpr Score& operator+=(const Score& more) { return *this = *this + more; }
  bool operator==(const Score&) const = default;
};

}  // namespace noughts
