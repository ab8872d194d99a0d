#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "noughts/bots/console/fitting.hpp"
#include "noughts/bots/console/key_forms.hpp"

namespace noughts::console {

/// How a program states its moves in words, as in "I take 5". It is needed when the program draws
/// no board, or does not draw it between its reply and its next prompt.
struct MovePhrasing {
  /// The digits and letters by which it names each cell, such as "5", "12" or "b2".
  std::array<std::string, 9> names;
  /// Whether the name is the last of the digits and letters in its line, or the first. In "Player 2
  /// takes 5" it is the last.
  bool at_the_end = true;
  /// The shapes (see `shape_of`) of the lines that state a move.
  std::set<std::string> move_shapes = {};
  /// The shapes of other lines that it prints, which may name a cell too, as "You chose 5" does.
  std::set<std::string> other_shapes = {};

  /// The move that `lines` state. With `is_due`, when we know that the program must have moved,
  /// lines of a new shape count too, if they name just one cell.
  [[nodiscard]] std::optional<Cell> move_in(const ScreenLines& lines, bool is_due) const;
};

/// Every phrasing that explains the probes, which are indexed by the cell that was played. There
/// may be several, such as row first and column first, and only playing games can tell them apart.
std::vector<MovePhrasing> phrasings_for(const std::array<Probe, 9>& probes, const KeyForm& keys);

}  // namespace noughts::console
