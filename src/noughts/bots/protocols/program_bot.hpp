#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/bot.hpp"
#include "noughts/bots/process/channel.hpp"

namespace noughts {

/// What the referee's ends of all protocols share.
class ProgramBot : public Player {
 public:
  ProgramBot(const std::vector<std::string>& command, const BotOptions& options);

  bool get_ready() override { return false; }

 protected:
  [[nodiscard]] const BotOptions& options() const { return options_; }
  Channel& channel() { return channel_; }

  OrFault<std::string> ask_for_move(std::string_view request, const Channel::Recogniser& is_answer);

  /// `words` are a cell, or a row and a column.
  OrFault<Cell> legal_move(const Game& game, std::span<const std::string_view> words);

  static bool is_integer(std::string_view word);

 private:
  BotOptions options_;
  Channel channel_;
};

template <typename Kind>
std::unique_ptr<Player> make_program_bot(const std::vector<std::string>& command,
                                         const BotOptions& options) {
  return std::make_unique<Kind>(command, options);
}

}  // namespace noughts
