#pragma once

#include "noughts/bots/console/layout.hpp"

namespace noughts::console {

/// What a program showed before and after one first move.
struct Probe {
  ScreenLines before;
  ScreenLines after;
  /// The last of the screens that make up `after`.
  Screen end = {};
};

struct LayoutFit {
  BoardLayout layout;
  /// For each probe, the cell on which its key put our mark. With a numeric keypad, `1` is cell 6.
  std::array<Cell, 9> cells{};
};

/// Finds the board in the screens that follow nine different first moves. Our mark is the symbol
/// that appears in a different place after each of them, and those places are the cells. So neither
/// the marks nor the frame need be known.
///
/// A few keys may fail to show our mark, if the program has taken that cell or crashes on it. Their
/// cells are deduced, on the assumption that the keys in order are a rotation or a reflection of
/// the board. `marks` are ours and the program's, if the user gave them, and otherwise empty.
std::optional<LayoutFit> fit_layout(const std::array<Probe, 9>& probes,
                                    const std::array<std::string, 2>& marks);

}  // namespace noughts::console
