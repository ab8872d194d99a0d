#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>

#include "noughts/bots/bot.hpp"
#include "noughts/bots/channel.hpp"
#include "noughts/bots/protocols/engine.hpp"
#include "noughts/bots/protocols/ugi_notation.hpp"

namespace noughts {

struct CommandState;

/// An engine's link with its referee.
struct Wire {
  /// Nothing at the end of input.
  std::function<std::optional<std::string_view>()> read_line;
  /// Sends at once. Any thread may call it.
  std::function<void(std::string_view)> write;
  /// Tells the user.
  std::function<void(std::string_view)> warn;
  /// How cells are written in UGI, until the referee shows its own way.
  ugi::Notation notation = ugi::Notation::numbers;
};

/// A way for a referee and a program to talk on its stdin and stdout. Each has files of its name,
/// which hold both ends.
struct Protocol {
  std::string_view name;
  /// The referee's end.
  std::unique_ptr<Player> (*make_player)(std::shared_ptr<CommandState> state);
  /// The program's end. It answers until the input ends, and throws a Failure at nonsense.
  void (*speak)(Engine& engine, const Wire& wire);
  /// What the referee says before it ends the input.
  std::string_view last_words = {};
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
