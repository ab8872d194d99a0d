#pragma once

#include "noughts/bots/console/layout.hpp"

namespace noughts::console {

/// What a program showed before and after one first move.
struct Probe {
  Lines before;
  Lines after;
  /// The last of the screens in `after`.
  Screen end = {};
};

struct Fit {
  Layout layout;
  /// The cell that each probe's key stands for.
  std::array<Cell, 9> cells{};
};

/// Finds the board by where one symbol appears after each of nine different first moves, so it
/// needs to know neither marks nor frames. A key may fail to show only if its cell is the
/// program's or it broke the program, and the keys, taken row by row, are a turn or a flip of the
/// board. `marks` are ours and its, or empty.
std::optional<Fit> fit_layout(const std::array<Probe, 9>& probes,
                              const std::array<std::string, 2>& marks);

}  // namespace noughts::console
