#pragma once

#include <atomic>
#include <span>
#include <string>
#include <string_view>

#include "noughts/bots/bot.hpp"
#include "noughts/bots/protocols/protocol.hpp"

namespace noughts {

/// What all the players of one command share.
struct CommandState {
  CommandChannels channels;
  BotOptions options;
  std::atomic<std::uint64_t> answers = 0;
  /// Whether it has printed more than one answer to a request.
  std::atomic<bool> prints_strays = false;
  /// For UGI, once it has named a cell.
  std::atomic<std::optional<ugi::Notation>> notation{std::nullopt};
  /// Whether its use of chance is watched. That ends if it will not start so.
  std::atomic<bool> is_watched = false;
};

/// What the referee's ends of all protocols share.
class CommandPlayer : public AnyGamePlayer {
 public:
  explicit CommandPlayer(std::shared_ptr<CommandState> state)
      : state_(std::move(state)),
        is_watched_(state_->is_watched),
        channel_(is_watched_ ? state_->channels.watched() : state_->channels.plain()) {}

  bool get_ready() override { return false; }

 protected:
  [[nodiscard]] const BotOptions& options() const { return state_->options; }
  CommandState& state() { return *state_; }
  Channel& channel() { return *channel_; }

  /// A program that dies for want of a module or a file before it ever answers is thrown as a
  /// Failure.
  OrFault<std::string> ask(std::string_view request, TimeLimit limit,
                           const Channel::Recogniser& is_answer);
  /// Charges the wait to `move`. If the program is started now, that counts too.
  OrFault<std::string> ask_for_move(std::string_view request, MoveRequest& move,
                                    const Channel::Recogniser& is_answer);

  /// `words` are a cell, or a row and a column.
  OrFault<Cell> legal_move(const AnyGame& game, std::span<const std::string_view> words);
  /// `cell` is what `answer` names, if anything.
  OrFault<Cell> legal_move(const AnyGame& game, std::optional<Cell> cell, std::string_view answer);

  /// For a line that is no answer, under CodinGame's limits.
  tl::unexpected<Fault> stray(std::string_view line);

  static bool is_integer(std::string_view word);

 private:
  std::shared_ptr<CommandState> state_;
  bool is_watched_;
  std::unique_ptr<Channel> channel_;
};

template <typename Kind>
std::unique_ptr<Player> make_command_player(std::shared_ptr<CommandState> state) {
  return std::make_unique<Kind>(std::move(state));
}

}  // namespace noughts
