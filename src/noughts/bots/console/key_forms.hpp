#pragma once

#include <array>
#include <vector>

#include "noughts/bots/console/screen.hpp"

namespace noughts::console {

/// What to type for each cell, row by row. The program may take them turned or flipped.
using KeyForm = std::array<Keys, 9>;

struct RankedForm {
  KeyForm keys;
  /// Whether the screen points to it, or it is common.
  bool is_likely = false;
  /// Whether the screen points to it.
  bool is_shown = false;
};

/// Every way of naming cells that is known, the likeliest for a program that showed `lines` first.
std::vector<RankedForm> key_forms_for(const Lines& lines);

/// For a form of rows and columns, the keys that only a larger board would take.
std::vector<Keys> keys_beyond(const KeyForm& form);

}  // namespace noughts::console
