#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "noughts/game/geometry.hpp"

namespace noughts {

/// At most one line starts at each cell in each of the four directions.
inline constexpr std::size_t max_lines = std::size_t{4} * max_cells;

/// The lines of a board by direction. Those along one row, column or diagonal are neighbours, in
/// their order on the board.
std::vector<Cells> lines_in_order(const Geometry& geometry);

/// The moves that no other dominates. Cell B dominates cell A if B is in every line that A is in.
/// `companions` has, for each free cell, the cells that are in every line through it, itself
/// included.
Cells undominated_cells(Cells free, const std::array<Cells, max_cells>& companions);

/// The two lowest of `cells`, or all of them if there are fewer.
constexpr Cells lowest_two(Cells cells) {
  const Cells rest = cells & (cells - 1);
  return cells ^ (rest & (rest - 1));
}

}  // namespace noughts
