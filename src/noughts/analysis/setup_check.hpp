#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/analysis/check.hpp"

namespace noughts {

/// How a whole program fares after one way through its menus.
struct SetupCheck {
  struct Answer {
    std::string question;
    std::string typed;
    /// What the menu calls that, if it does.
    std::string label = {};
  };

  std::vector<Answer> answers;
  /// Those that the program plays here: X if it moves first, whatever mark it draws.
  std::vector<SideCheck> sides = {};
  /// Why it has none.
  std::optional<Error> reason = {};
  /// Whether the program ranks no other setup above it. Only then does a loss count.
  bool is_strongest = false;
};

}  // namespace noughts
