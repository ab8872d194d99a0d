#pragma once

#include <span>
#include <vector>

#include "noughts/bots/bots.hpp"

namespace noughts {

/// A way to talk to a program on its stdin and stdout.
struct Protocol {
  std::string_view prefix;
  std::unique_ptr<Player> (*make_player)(const std::vector<std::string>& command,
                                         const BotOptions& options);
  bool plays_whole_games;
};

std::span<const Protocol> protocols();

}  // namespace noughts
