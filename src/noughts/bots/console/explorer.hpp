#pragma once

#include <vector>

#include "noughts/bots/console/calibrator.hpp"
#include "noughts/bots/program/program.hpp"

namespace noughts::console {

/// One path through the menus, and what was found at its end.
struct Ending {
  enum class Kind : std::uint8_t {
    computer,
    two_players,
    /// The program crashed or hung on an answer that it had offered, before any move of ours.
    broken,
    /// The program showed something like a board, or asked something, and we found no way to go on.
    unlearnt
  };

  Kind kind = Kind::unlearnt;
  std::vector<MenuAnswer> answers;
  /// The dialogue always has its `answers`, but has `keys` only if there is a game.
  Dialogue dialogue;
  /// The screen at the end of the path.
  Screen screen;
  /// As in ProgramSetup.
  std::optional<std::size_t> answers_of_first_game = {};
};

/// Tries the paths through a program's menus, depth first, and learns each game that they lead to.
/// Requires a program that waits for input after its start.
std::vector<Ending> explore(Console& console, const Hints& hints);

}  // namespace noughts::console
