// The line protocol. The referee sends a position and the mark to move on one line, and the bot
// answers with a cell on one line.
#include <fmt/format.h>

#include <array>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/protocols/command_player.hpp"
#include "noughts/bots/protocols/protocol.hpp"
#include "noughts/notation/any_game.hpp"

namespace noughts {
namespace {

class LinePlayer final : public CommandPlayer {
 public:
  using CommandPlayer::CommandPlayer;

  [[nodiscard]] Depends move_depends() const override { return Depends::on_position; }

  OrFault<Cell> move_for(const AnyGame& game, MoveRequest& move) override {
    std::string request = position_text(game);
    if (game.plain() != nullptr) request += {' ', letter(game.to_move())};
    request += '\n';
    if (options().purpose.is_strict) {
      return ask_for_move(request, move, [](std::string_view) { return true; })
          .and_then([&](std::string_view said) {
            return is_number(said) ? legal_move(game, std::array{trimmed(said)}) : stray(said);
          });
    }
    const bool is_running = channel().is_open();
    if (is_running) request.erase(0, drop_strays(request));
    OrFault<std::string> line = ask_for_move(request, move, [&](std::string_view said) {
      if (!is_number(said)) return false;
      // A number that comes before the bot has read any of this request cannot be the answer to it.
      const bool is_early = is_running && channel().unread_bytes() >= request.size();
      if (is_early) state().prints_strays = true;
      return !is_early;
    });
    if (line && is_running && !state().prints_strays && !is_legal(game, *line)) {
      // The illegal number may be a stray from the last move that arrived just after this request
      // was sent. Wait a moment for the real answer.
      constexpr Seconds moment{0.25};
      if (const std::optional later = channel().overhear(moment, is_number)) {
        state().prints_strays = true;
        line = *later;
      }
    }
    return line.and_then(
        [&](std::string_view said) { return legal_move(game, std::array{trimmed(said)}); });
  }

 private:
  static bool is_number(std::string_view line) { return is_integer(trimmed(line)); }

  static bool is_legal(const AnyGame& game, std::string_view line) {
    return game.check(parse_number<Cell>(trimmed(line)).value_or(-1)).has_value();
  }

  // A bot may print *strays*: more numbers after its answer, such as a score. They must not pass
  // for its next answer. The bot is sure to have finished printing only once it begins to read the
  // next request. So a bot that is known to print strays is sent the first byte of `request` alone,
  // and all its output is dropped until it has read that byte. Other bots get each request in one
  // piece, since some take every `read` for a whole line. Returns how many bytes were sent.
  std::size_t drop_strays(std::string_view request) {
    // Waiting for strays would slow every move, so only the command's first few answers are
    // followed by a wait. Later, only a stray that has already arrived is noticed here.
    constexpr std::uint64_t answers_to_watch = 8;
    const Seconds wait{state().answers <= answers_to_watch ? 0.005 : 0};
    if (!state().prints_strays && channel().overhear(wait, is_number)) state().prints_strays = true;
    if (!state().prints_strays) return 0;
    channel().send_and_catch_up(request.substr(0, 1), options().times.move);
    return 1;
  }
};

void run_line_engine(Engine& engine, const EngineIo& io) {
  while (const std::optional line = io.read_line()) {
    const std::vector words = split_words(*line);
    if (words.empty()) continue;
    io.write(fmt::format("{}\n", engine.move(require(read_setup(engine.board(), words)).game)));
  }
}

}  // namespace

const Protocol line_protocol{"line", make_command_player<LinePlayer>, run_line_engine};

}  // namespace noughts
