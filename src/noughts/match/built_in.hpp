#pragma once

#include <stop_token>
#include <string_view>

#include "noughts/match/player.hpp"

namespace noughts {

struct BuiltInPlayer {
  PlayerFactory make_player;
  /// Null if the player remembers or searches.
  SharedPolicy policy = nullptr;
  /// For a player that remembers: a policy that may play every move that the player might.
  SharedPolicy repertoire = nullptr;
};

/// Any built-in player by name, or a chain of rules. `stop` cuts a long search short.
Result<BuiltInPlayer> find_player(std::string_view name, const Geometry& geometry = {},
                                  const std::stop_token& stop = {});

/// The name of the best built-in player that answers promptly on this board.
std::string strongest_on(const Geometry& geometry);

}  // namespace noughts
