#pragma once

#include <optional>
#include <vector>

#include "noughts/bots/console/calibration.hpp"
#include "noughts/bots/program/program.hpp"

namespace noughts::console {

/// Where one way through the menus ends.
struct Ending {
  enum class Kind : std::uint8_t {
    computer,
    two_players,
    /// It crashed or hung on an answer that it had offered, before any move of ours.
    broken,
    /// It showed something like a board, or asked something, and no way on was found.
    unlearnt
  };

  Kind kind = Kind::unlearnt;
  std::vector<ProgramSetup::Answer> answers;
  /// Its keys are empty unless there is a computer player.
  Dialogue dialogue;
  Screen screen;
};

/// Tries a program's menus, and learns each game that they lead to. Requires a program that waits
/// for input after its start.
std::vector<Ending> explore(Console& console, const Hints& hints);

}  // namespace noughts::console
