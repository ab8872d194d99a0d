#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "noughts/game/cells.hpp"

namespace noughts {

enum class Mark : std::uint8_t { x, o };

constexpr Mark other(Mark mark) { return mark == Mark::x ? Mark::o : Mark::x; }

constexpr char letter(Mark mark) { return mark == Mark::x ? 'X' : 'O'; }

enum class Status : std::uint8_t { ongoing, x_won, o_won, draw };

constexpr Status won_by(Mark mark) { return mark == Mark::x ? Status::x_won : Status::o_won; }

/// The marks on a board, as the side to move sees them: `mover` has its cells, and `waiter` the
/// other side's. X moves first, so the number of marks tells whose turn it is.
struct Position {
  Cells mover = 0;
  Cells waiter = 0;

  [[nodiscard]] constexpr Cells taken() const { return mover | waiter; }
  [[nodiscard]] constexpr int plies() const { return count(taken()); }
  [[nodiscard]] constexpr Mark to_move() const { return plies() % 2 == 0 ? Mark::x : Mark::o; }
  [[nodiscard]] constexpr Cells held_by(Mark mark) const {
    return mark == to_move() ? mover : waiter;
  }

  /// Requires a free cell.
  [[nodiscard]] constexpr Position after(Cell cell) const {
    return {.mover = waiter, .waiter = mover | only(cell)};
  }

  constexpr auto operator<=>(const Position&) const = default;
};

}  // namespace noughts

template <>
struct std::hash<noughts::Position> {
  constexpr std::size_t operator()(noughts::Position position) const noexcept {
    const std::uint64_t mixed =
        (position.mover * 0x9e3779b97f4a7c15U) ^ (position.waiter * 0xc2b2ae3d27d4eb4fU);
    return mixed ^ (mixed >> 32U);
  }
};
