#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "noughts/game/game.hpp"
#include "noughts/game/rng.hpp"

namespace noughts {

/// Uniformly random games on any board. Immutable, so threads may share one.
///
/// Each side counts its marks in every line, with the counters packed side by side in a few words
/// and started so that a full line sets its counter's top bit. A move is then an addition and a
/// test for each word.
class Playouts {
 public:
  /// Enough for the board 8,8,3, whose counters take the most bits.
  static constexpr std::size_t most_words = 8;
  using Counters = std::array<std::uint64_t, most_words>;

  /// A position, set out so that many games can start from it.
  struct Start {
    Mark to_move = Mark::x;
    Counters mover = {};
    Counters waiter = {};
    std::size_t free_count = 0;
    std::array<std::uint8_t, max_cells> free = {};
  };

  explicit Playouts(const Geometry& geometry);

  /// Requires an unfinished position.
  [[nodiscard]] Start start_from(Position position) const;

  /// Plays to the end. Adds the moves and the result to `record`, if it is not null.
  Status play(const Start& start, Rng& rng, GameRecord* record = nullptr) const;

 private:
  /// One random word makes a run of choices: among N free cells, then N - 1, and so on until only
  /// `until` are left. `outcomes` is the product of those numbers. The few words that would make
  /// the choices unfair are replaced.
  struct ChoiceRun {
    std::size_t until = 0;
    std::uint64_t outcomes = 1;
    std::uint64_t unfair_words = 0;
  };

  template <std::size_t Words>
  Status play_with(const Start& start, Rng& rng, GameRecord* record) const;

  Geometry geometry_;
  std::size_t words_ = 0;
  Counters empty_{};
  Counters top_bits_{};
  /// By cell: a 1 in the counter of each line through it.
  std::vector<Counters> increments_;
  /// The run that starts at each number of free cells.
  std::vector<ChoiceRun> runs_;
};

}  // namespace noughts
