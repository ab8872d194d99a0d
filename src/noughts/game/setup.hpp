#pragma once

#include <optional>

#include "noughts/game/geometry.hpp"

namespace noughts {

/// Marks on a board as someone wrote them down. No game need lead to them.
struct Marks {
  Cells x = 0;
  Cells o = 0;

  [[nodiscard]] constexpr Cells of(Mark mark) const { return mark == Mark::x ? x : o; }
  bool operator==(const Marks&) const = default;
};

/// A position from a game that either mark may have begun. The engine always calls the first mover
/// X; `shown` turns its marks and statuses into those that the people at the board use.
struct Setup {
  Position position = {};
  Mark first = Mark::x;

  [[nodiscard]] constexpr Mark shown(Mark mark) const {
    return first == Mark::x ? mark : other(mark);
  }
  [[nodiscard]] constexpr Status shown(Status status) const {
    if (status == Status::x_won) return won_by(first);
    return status == Status::o_won ? won_by(other(first)) : status;
  }
  [[nodiscard]] constexpr Mark to_move() const { return shown(position.to_move()); }
  [[nodiscard]] constexpr Marks marks() const {
    return {.x = position.held_by(shown(Mark::x)), .o = position.held_by(shown(Mark::o))};
  }
};

/// How play could have led to `marks`, or why it could not. Without `first`, X moved first unless
/// the counts or the winner show that O did.
Result<Setup> set_up(const Geometry& geometry, Marks marks, std::optional<Mark> first = {});

}  // namespace noughts
