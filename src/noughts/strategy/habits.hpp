#pragma once

#include "noughts/base/sparse_table.hpp"
#include "noughts/strategy/safe_moves.hpp"

namespace noughts {

/// What one opponent has been seen to do in each position, as chances for its next move there.
class Habits {
 public:
  using Id = SafeMoves::Id;

  /// `safe_moves` must outlive it.
  explicit Habits(const SafeMoves& safe_moves) : safe_moves_(&safe_moves) {}

  /// Records that the opponent made `move`, which is one of the moves of `node`.
  void observe(Id node, Id move);

  /// The chance that the opponent makes `move` at `node`. It comes from the moves seen there,
  /// blended with those seen in its mirror images, which in turn are blended with random play.
  [[nodiscard]] double chance(Id node, Id move) const;

  /// Roughly how many moves the chances at `node` rest on.
  [[nodiscard]] double evidence(Id node) const;

  /// Whether the latest moves fit these habits so badly that the opponent must have changed.
  [[nodiscard]] bool are_outdated() const;

 private:
  struct OfMove {
    float seen = 0;
    /// This move's share of the last few moves from its position.
    float lately = 0;
  };

  [[nodiscard]] float seen_in_images(Id node) const;

  const SafeMoves* safe_moves_;
  // The tables are sparse, because one opponent reaches few of the positions and a server holds
  // thousands of learners.
  SparseTable<float> seen_at_;
  /// The moves seen in a position and its mirror images together, under the lowest of their ids.
  SparseTable<float> seen_in_images_;
  SparseTable<OfMove> moves_;
  SparseTable<float> seen_in_pool_;
  double odds_of_change_ = 1;
};

}  // namespace noughts
