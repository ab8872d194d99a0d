#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>

#include "noughts/bots/bot.hpp"
#include "noughts/bots/channel.hpp"
#include "noughts/bots/protocols/engine.hpp"
#include "noughts/bots/protocols/ugi_notation.hpp"

/// The protocols in which a referee and a bot talk on the bot's stdin and stdout: our own line
/// protocol, CodinGame's and UGI. Each is implemented in both directions. As the referee, noughts
/// plays `exec:./bot` through a CommandPlayer. As the bot, `noughts engine` puts a built-in player
/// behind an Engine. One move in the line protocol, for example, is:
///
///     referee:  XX.OO.... X
///     bot:      2
namespace noughts {

struct CommandState;

/// How an engine reads from and writes to its referee.
struct EngineIo {
  /// Returns nothing at the end of input.
  std::function<std::optional<std::string_view>()> read_line;
  /// Writes and flushes. Any thread may call it.
  std::function<void(std::string_view)> write;
  /// Shows a warning to the user, outside the protocol.
  std::function<void(std::string_view)> warn;
  /// How cells are written in UGI, until the referee shows its own way.
  ugi::Notation notation = ugi::Notation::numbers;
};

/// One protocol. It is defined in the file of its name, such as codingame.cpp.
struct Protocol {
  std::string_view name;
  /// Makes the referee's end: a player that gets its moves from the command.
  std::unique_ptr<Player> (*make_player)(std::shared_ptr<CommandState> state);
  /// Runs the bot's end, which answers until the input ends. At a line that they cannot understand,
  /// the line protocol and CodinGame's throw a Failure, whereas UGI carries on.
  void (*run_engine)(Engine& engine, const EngineIo& io);
  /// What the referee sends before it closes the bot's input.
  std::string_view quit_command = {};
};

extern const Protocol line_protocol;
extern const Protocol codingame_protocol;
extern const Protocol ugi_protocol;

/// How to reach the processes of one command.
struct CommandChannels {
  ChannelFactory plain;
  /// Makes channels that also watch the command's use of chance. Empty if that is not to be done.
  ChannelFactory watched = {};
};

/// A bot that is spoken to in `protocol`. Nothing is started until a player is asked to move.
Bot command_bot(const Protocol& protocol, CommandChannels channels, const BotOptions& options);

inline constexpr std::array protocols{&line_protocol, &codingame_protocol, &ugi_protocol};

}  // namespace noughts
