#pragma once

#include <array>
#include <optional>
#include <vector>

#include "noughts/bots/function/exchange.hpp"

namespace noughts {

/// How many of a function's answers, under one way of calling it, are legal when one decoder reads
/// them.
struct Tally {
  Decoder decoder;
  /// The counts of legal and illegal answers, indexed by the side to move.
  std::array<int, 2> legal = {};
  std::array<int, 2> illegal = {};
  /// The cells that the function has given as legal moves.
  Cells answered = 0;
  /// `threats` counts the legal answers in positions where exactly one cell would complete a line
  /// for either side, and `noticed` those that took that cell. A bot that cannot see the marks
  /// notices few.
  int threats = 0;
  int noticed = 0;

  [[nodiscard]] int legal_in_all() const { return legal[0] + legal[1]; }
  [[nodiscard]] int illegal_in_all() const { return illegal[0] + illegal[1]; }
  [[nodiscard]] double share_noticed() const {
    return threats == 0 ? 0 : static_cast<double>(noticed) / threats;
  }

  /// Whether every answer was legal, and nearly every threat was noticed.
  [[nodiscard]] bool is_clean() const { return illegal_in_all() == 0 && share_noticed() > 0.95; }
  /// Whether so many answers are legal that the call must be right, and the rest must be the bot's
  /// bugs. In the test positions, a random cell is legal less than half the time.
  [[nodiscard]] bool fits(const Geometry& geometry) const;
  /// Whether so many answers are illegal that the call is not worth testing further.
  [[nodiscard]] bool is_hopeless() const;
};

/// Tallies one way of calling a function under every decoder at once.
class DecoderTallies {
 public:
  DecoderTallies(const Geometry& geometry, const std::vector<Decoder>& decoders);

  /// Counts one reply, which is nothing if the call ended in a fault. Returns the move as the best
  /// decoder so far reads it, if that is legal.
  std::optional<Cell> add(Position position, const std::optional<Reply>& reply);

  /// The tally with the fewest illegal answers. Of equals, it is the one whose decoder came first.
  [[nodiscard]] const Tally& best() const;

 private:
  const Geometry& geometry_;
  std::vector<Tally> tallies_;
};

}  // namespace noughts
