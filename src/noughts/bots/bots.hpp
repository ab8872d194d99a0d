#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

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
};

struct Bot {
  PlayerFactory make_player;
  /// Whether it sees the moves that led to a position, and not the position alone.
  bool plays_whole_games = false;
  /// How it is called, where that had to be found out. Empty until one of its players has moved.
  std::function<std::string()> convention = [] { return std::string(); };
};

/// Whether `name` has the form of `exec:COMMAND`, `codingame:COMMAND`, `ugi:COMMAND` or
/// `FILE:NAME`.
bool names_a_bot(std::string_view name);

/// Fails if the file or program does not exist. Nothing runs until a player is asked to move.
Result<Bot> find_bot(std::string_view name, const BotOptions& options = {});

}  // namespace noughts
