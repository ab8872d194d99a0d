#pragma once

#include <array>
#include <optional>
#include <vector>

#include "noughts/bots/function/exchange.hpp"

namespace noughts {

/// How a function's answers to one way of calling it fare under one decoder.
struct Tally {
  Decoder decoder;
  /// By the side to move.
  std::array<int, 2> legal = {};
  std::array<int, 2> illegal = {};
  Cells answered = 0;
  /// Of the positions where one cell would complete a line: how many, and in how many it took it.
  int threats = 0;
  int noticed = 0;

  [[nodiscard]] int legal_in_all() const { return legal[0] + legal[1]; }
  [[nodiscard]] int illegal_in_all() const { return illegal[0] + illegal[1]; }
  [[nodiscard]] double share_noticed() const {
    return threats == 0 ? 0 : static_cast<double>(noticed) / threats;
  }

  /// Whether every answer was legal, and it saw nearly every line.
  [[nodiscard]] bool is_clean() const { return illegal_in_all() == 0 && share_noticed() > 0.95; }
  /// Whether it is so often legal that the rest must be bugs. Luck is legal less than half the
  /// time.
  [[nodiscard]] bool fits(const Geometry& geometry) const;
  /// Whether it is so often illegal that it cannot come to fit.
  [[nodiscard]] bool is_hopeless() const;
};

/// Tallies one way of calling a function under every decoder at once.
class Trial {
 public:
  Trial(const Geometry& geometry, const std::vector<Decoder>& decoders);

  /// Returns the move as the best decoder reads it, if that is legal. A fault is no reply.
  std::optional<Cell> add(Position position, const std::optional<Reply>& reply);

  /// The first with the fewest illegal answers.
  [[nodiscard]] const Tally& best() const;

 private:
  const Geometry& geometry_;
  std::vector<Tally> tallies_;
};

}  // namespace noughts
