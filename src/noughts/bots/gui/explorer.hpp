#pragma once

#include "noughts/bots/gui/calibration.hpp"
#include "noughts/bots/gui/menu.hpp"
#include "noughts/bots/program/hints.hpp"

namespace noughts::gui {

/// One way through the menus.
struct Way {
  struct Move {
    Choice choice;
    /// Its place among the choices that there were.
    std::size_t place = 0;
    /// A game could be had without it, and nothing says that it matters.
    bool is_a_long_shot = false;
  };

  std::vector<Move> moves = {};
  /// Keys of what is not to be chosen again.
  std::set<std::string> spent = {};

  [[nodiscard]] Steps steps() const;
  [[nodiscard]] int grade() const;
};

struct Exploration {
  struct End {
    Way way;
    Trial trial;
  };

  /// With games, and without.
  std::vector<End> ends = {};
  /// How it starts.
  EventLog first_reel = {};
  Texts assumptions = {};
};

/// Tries a program's menus, lists, buttons and dialogs. Throws a Failure if a hint does not fit.
Exploration explore(GuiSession& stage, const Hints& hints, std::uint64_t seed);

}  // namespace noughts::gui
