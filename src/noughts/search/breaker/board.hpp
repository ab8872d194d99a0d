#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "noughts/game/symmetry.hpp"
#include "noughts/search/lines.hpp"

/// The Maker-Breaker game, in which Maker wins by any line and Breaker only blocks. If Breaker wins
/// it, Maker cannot win the real game.
namespace noughts::breaker {

/// A byte for each cell, which the compiler works on a vector at a time.
using CellBytes = std::array<std::uint8_t, max_cells>;

inline constexpr std::size_t directions = 4;

struct BoardLines {
  explicit BoardLines(const Geometry& geometry);

  int size;
  /// As `lines_in_order` gives them, each with a number for its direction and with 255 on its
  /// cells.
  std::vector<Cells> lines;
  std::vector<std::uint8_t> direction;
  std::vector<CellBytes> stencil;
  std::vector<Symmetry> symmetries;
};

}  // namespace noughts::breaker
