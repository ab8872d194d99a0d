#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "noughts/game/deadline.hpp"
#include "noughts/match/player.hpp"

/// Other people's programs and functions as players. They run with the user's rights.
namespace noughts {

struct BotOptions {
  Geometry geometry = {};
  Seconds move_time{30};
  /// For a file to load. A program has it on top of `move_time` for its first answer.
  Seconds start_time{10};
  /// How long a UGI engine is told to think.
  Seconds think_time{0.1};
  /// Whether the bot may keep a count of turns, and so must meet a position by playing to it.
  bool whole_games = false;
  /// Ends any wait with a fault.
  std::stop_token stop = {};
  /// Ends the making of a player, which can take seconds, by throwing a Failure.
  std::stop_token stop_making = {};
};

/// Nothing runs until one of its players is asked to move.
struct Bot {
  PlayerFactory make_player;
  /// How it is called, where that had to be found out. Empty until one of its players has moved.
  std::function<std::string()> convention = [] { return std::string(); };
};

/// The same bot, started afresh for each game, so that it may count turns.
PlayerFactory restarted_each_game(PlayerFactory make_player);

}  // namespace noughts
