#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/analysis/check.hpp"

namespace noughts {

/// How a whole program fares after one way through its menus.
struct SetupCheck {
  /// One of the program's questions, and what was typed or clicked in reply.
  struct Answer {
    std::string question;
    std::string typed;
    /// The menu's name for that reply, such as `Hard` for `2`. Empty if it has none.
    std::string label = {};
  };

  std::vector<Answer> answers;
  /// The sides that the program plays in this setup. It is X if it moves first, whatever mark it
  /// draws.
  std::vector<SideCheck> sides = {};
  /// Why `sides` is empty.
  std::optional<Error> reason = {};
  /// Whether the program ranks no other setup above it. Only then does a loss count.
  bool is_strongest = false;
};

}  // namespace noughts
