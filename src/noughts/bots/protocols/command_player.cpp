#include "noughts/bots/protocols/command_player.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/protocols/protocol.hpp"
#include "noughts/notation/any_game.hpp"
#include "noughts/notation/read/cell_names.hpp"

namespace noughts {
namespace {

// The line in which an interpreter or the dynamic linker says that a module or a file is missing.
std::optional<std::string_view> missing_dependency_in(std::string_view error_output) {
  for (const std::string_view line : split(error_output, '\n')) {
    for (const std::string_view sign :
         {"ModuleNotFoundError", "can't open file", "Cannot find module", "Cannot find package",
          "(LoadError)", "Could not find or load main class",
          "error while loading shared libraries"}) {
      if (has(line, sign)) return trimmed(line);
    }
  }
  return std::nullopt;
}

}  // namespace

Bot command_bot(const Protocol& protocol, CommandChannels channels, const BotOptions& options) {
  const auto state = std::make_shared<CommandState>();
  state->is_watched = static_cast<bool>(channels.watched);
  state->channels = std::move(channels);
  state->options = options;
  const auto facts = [state] {
    if (!state->prints_strays) return BotFacts{};
    return BotFacts{
        .assumptions = {
            "it prints more than one number for a position, and the first is its move"}};
  };
  return {[state, make = protocol.make_player] { return make(state); }, facts};
}

OrFault<std::string> CommandPlayer::ask(std::string_view request, TimeLimit limit,
                                        const Channel::Recogniser& is_answer) {
  OrFault<std::string> line = channel_->ask(request, limit, is_answer);
  if (line) ++state_->answers;
  if (line || state_->answers > 0 || line.error().kind != Fault::Kind::crash) return line;
  // The watcher, our code that is loaded into the command to report its use of chance, may have
  // caused the crash, so try once more without it. A program that is built with AddressSanitizer,
  // for example, refuses to start under LD_PRELOAD.
  if (std::exchange(is_watched_, false)) {
    state_->is_watched = false;
    channel_ = state_->channels.plain();
    return ask(request, limit, is_answer);
  }
  if (const std::optional missing = missing_dependency_in(line.error().error_output))
    refuse(fmt::format("it could not start: {}; install or supply that", *missing));
  return line;
}

OrFault<std::string> CommandPlayer::ask_for_move(std::string_view request, MoveRequest& move,
                                                 const Channel::Recogniser& is_answer) {
  const Seconds start_time = channel_->is_open() ? Seconds(0) : options().times.start;
  if (is_watched_ && move.watch != nullptr) channel_->begin_watched_move(move.watch->is_steered);
  OrFault<std::string> line =
      ask(request, {options().times.move + start_time, move.limit}, is_answer);
  if (is_watched_ && move.watch != nullptr) move.watch->drawn = channel_->drawn();
  move.taken = channel_->last_wait();
  return line;
}

OrFault<Cell> CommandPlayer::legal_move(const AnyGame& game,
                                        std::span<const std::string_view> words) {
  std::vector<int> name;
  for (const std::string_view word : words) name.push_back(parse_number<int>(word).value_or(-1));
  return legal_move(game, find_cell(name, 0, game.board()),
                    fmt::format("{}", fmt::join(words, " ")));
}

OrFault<Cell> CommandPlayer::legal_move(const AnyGame& game, std::optional<Cell> cell,
                                        std::string_view answer) {
  const Result<void> legal = game.check(cell.value_or(-1));
  if (cell && legal) return *cell;
  return channel_->fail(Fault::Kind::illegal_move,
                        fmt::format("answered {}, which is {}", quoted_excerpt(answer),
                                    cell ? legal.error().detail : "no cell of the board"));
}

tl::unexpected<Fault> CommandPlayer::stray(std::string_view line) {
  return channel_->fail(Fault::Kind::illegal_move,
                        fmt::format("printed {} where its move was due", quoted_excerpt(line)));
}

bool CommandPlayer::is_integer(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  return !word.empty() && consists_of(word, "0123456789");
}

}  // namespace noughts
