#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "noughts/bots/console/fitting.hpp"
#include "noughts/bots/console/key_forms.hpp"

namespace noughts::console {

/// How a program tells its moves, as in "I take 5", where it does not draw them at once.
struct Announcer {
  /// For each cell, its digits and letters.
  std::array<std::string, 9> names;
  /// Whether those are the last of their line, or the first.
  bool at_the_end = true;
  /// The shapes of the lines that tell a move, and of those that only seem to.
  std::set<std::string> telling = {};
  std::set<std::string> idle = {};

  /// With `is_due`, a line of an unknown shape will do if no other has one.
  [[nodiscard]] std::optional<Cell> move_in(const Lines& lines, bool is_due) const;
};

/// Each reading that makes sense of the probes, which are in the order of the cells. Only play
/// can tell them apart.
std::vector<Announcer> announcers_for(const std::array<Probe, 9>& probes, const KeyForm& keys);

}  // namespace noughts::console
