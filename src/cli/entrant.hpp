#pragma once

#include <string>

#include "noughts/match/player.hpp"

namespace noughts::cli {

/// A player as named on the command line.
struct Entrant {
  /// As typed.
  std::string name;
  SharedPolicy policy;
  PlayerFactory make_player;
};

/// Refuses a name that it does not know.
Entrant find_entrant(const std::string& name, const Geometry& geometry = {});

}  // namespace noughts::cli
