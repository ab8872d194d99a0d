#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "noughts/game/geometry.hpp"
#include "noughts/search/appraisal.hpp"

namespace noughts {

/// Exact values with distances, by alpha-beta search. Threads may share one: its table is only a
/// cache, and no answer depends on what it holds.
class Minimax {
 public:
  static constexpr int max_board_size = 16;
  /// On boards of up to this many cells its table soon holds the whole game, and the proof search
  /// cannot compete.
  static constexpr int quickest_up_to = 12;

  /// Requires a board of at most `max_board_size` cells.
  explicit Minimax(const Geometry& geometry);

  /// For the side to move. Requires a position that play can reach.
  [[nodiscard]] Outcome outcome(Position position) const;

  /// Requires an unfinished position.
  [[nodiscard]] Appraisal appraise(Position position) const;

 private:
  [[nodiscard]] int search(Position position, int alpha, int beta) const;

  Geometry geometry_;
  mutable std::vector<std::atomic<std::uint64_t>> table_;
};

}  // namespace noughts
