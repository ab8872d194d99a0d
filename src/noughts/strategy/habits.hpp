#pragma once

#include <vector>

#include "noughts/strategy/book.hpp"

namespace noughts {

/// What one opponent has been seen to do in each position, as chances for its next move there.
class Habits {
 public:
  using Id = Book::Id;

  /// `book` must outlive it.
  explicit Habits(const Book& book);

  /// `move` is one of `node`'s.
  void observe(Id node, Id move);

  /// The position's own counts, filled out by those of its images, and those by random play.
  [[nodiscard]] double chance(Id node, Id move) const;

  /// Roughly how many moves the chances at `node` rest on.
  [[nodiscard]] double evidence(Id node) const;

  /// Whether the latest moves fit these habits so badly that the opponent must have changed.
  [[nodiscard]] bool are_outdated() const;

 private:
  struct AtNode {
    float seen = 0;
    float seen_in_images = 0;
  };
  struct OfMove {
    float seen = 0;
    float seen_in_pool = 0;
    /// Its share of the last few moves from its position.
    float lately = 0;
  };

  const Book* book_;
  std::vector<AtNode> nodes_;
  std::vector<OfMove> moves_;
  double odds_of_change_ = 1;
};

}  // namespace noughts
