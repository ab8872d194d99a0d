#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "noughts/game/symmetry.hpp"
#include "noughts/search/lines.hpp"

namespace noughts::breaker {

/// A byte for each cell, which the compiler works on a vector at a time.
using CellBytes = std::array<std::uint8_t, max_cells>;

inline constexpr std::size_t directions = 4;

struct BoardLines {
  explicit BoardLines(const Geometry& geometry);

  int size;
  /// The lines as `lines_in_order` gives them. For each, `direction` has a number from 0 to 3, and
  /// `stencil` has 255 on its cells and 0 elsewhere.
  std::vector<Cells> lines;
  std::vector<std::uint8_t> direction;
  std::vector<CellBytes> stencil;
  std::vector<Symmetry> symmetries;
};

}  // namespace noughts::breaker
