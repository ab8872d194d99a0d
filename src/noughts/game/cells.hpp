#pragma once

#include <bit>
#include <cstdint>

namespace noughts {

/// Cells count from 0, row by row.
using Cell = int;

/// A set of cells: bit N stands for cell N. Rows are not padded, so that 64 cells fit.
///
///     0 1 2        0 1  2  3
///     3 4 5        4 5  6  7
///     6 7 8        8 9 10 11
using Cells = std::uint64_t;

inline constexpr int max_cells = 64;

constexpr Cells only(Cell cell) { return Cells{1} << cell; }
constexpr bool contains(Cells cells, Cell cell) { return ((cells >> cell) & 1U) != 0; }
constexpr int count(Cells cells) { return std::popcount(cells); }
constexpr bool several(Cells cells) { return (cells & (cells - 1)) != 0; }

/// Requires a set that is not empty.
constexpr Cell lowest(Cells cells) { return std::countr_zero(cells); }

/// The members of a set, lowest first: `for (Cell cell : EachCell(cells))`.
class EachCell {
 public:
  constexpr explicit EachCell(Cells cells) : rest_(cells) {}

  [[nodiscard]] constexpr EachCell begin() const { return *this; }
  [[nodiscard]] static constexpr EachCell end() { return EachCell(0); }
  constexpr Cell operator*() const { return lowest(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const EachCell&) const = default;

 private:
  Cells rest_;
};

}  // namespace noughts
