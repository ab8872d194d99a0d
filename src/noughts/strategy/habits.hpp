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

  /// `move` is one of `node`'s.
  void observe(Id node, Id move);

  /// The position's own counts, filled out by those of its images, and those by random play.
  [[nodiscard]] double chance(Id node, Id move) const;

  /// Roughly how many moves the chances at `node` rest on.
  [[nodiscard]] double evidence(Id node) const;

  /// Whether the latest moves fit these habits so badly that the opponent must have changed.
  [[nodiscard]] bool are_outdated() const;

 private:
  struct OfMove {
    float seen = 0;
    /// Its share of the last few moves from its position.
    float lately = 0;
  };

  [[nodiscard]] float seen_in_images(Id node) const;

  const SafeMoves* safe_moves_;
  // One opponent reaches few of the positions, and a server holds thousands of these.
  SparseTable<float> seen_at_;
  /// By the lowest of a position's images.
  SparseTable<float> seen_in_images_;
  SparseTable<OfMove> moves_;
  SparseTable<float> seen_in_pool_;
  double odds_of_change_ = 1;
};

}  // namespace noughts
