// The referee's end of the Universal Game Interface, which UGI calls the manager. ugi_engine.cpp
// has the engine's end.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "noughts/base/text.hpp"
#include "noughts/bots/protocols/command_player.hpp"
#include "noughts/bots/protocols/protocol.hpp"
#include "noughts/bots/protocols/ugi_engine.hpp"

namespace noughts {
namespace {

class UgiPlayer final : public CommandPlayer {
 public:
  using CommandPlayer::CommandPlayer;

  [[nodiscard]] Depends move_depends() const override { return Depends::on_game; }
  [[nodiscard]] bool can_be_led() const override { return true; }

  void on_new_game(Mark /*own*/) override { in_game_ = false; }

  OrFault<Cell> move_for(const AnyGame& game, MoveRequest& move) override {
    if (!state().notation.load() && game.plies() > 0) {
      // UGI does not say how cells are written, and the moves so far must be sent in the engine's
      // notation. So first ask for a move on the empty board, and see how the engine writes it. A
      // fault in that move is ignored, unless the engine did not even answer the greeting.
      MoveRequest first_move{.rng = move.rng, .think = Seconds(0.1)};
      const OrFault<Cell> opening = best_move(AnyGame(game.board()), first_move);
      if (!opening && (!has_greeted_ || options().stop.stop_requested())) return opening;
      in_game_ = false;
    }
    return best_move(game, move);
  }

 private:
  OrFault<void> exchange(std::string_view request, std::string_view answer, Seconds limit) {
    return ask(request, limit, starts_with(answer)).map([](const std::string&) {});
  }

  // Starts and greets the engine if it is not running, and announces a new game if that is due.
  OrFault<void> get_into_game() {
    const Seconds limit = options().times.start;
    if (!channel().is_open()) {
      in_game_ = false;
      OrFault<void> greeted = exchange("ugi\n", "ugiok", limit).and_then([&] {
        return exchange("isready\n", "readyok", limit);
      });
      has_greeted_ = greeted.has_value();
      if (!greeted) return greeted;
    }
    return std::exchange(in_game_, true) ? OrFault<void>()
                                         : exchange("uginewgame\nisready\n", "readyok", limit);
  }

  // The arguments of `go`, which may hold only one kind of limit. An engine on a clock is given the
  // clocks, and shares out its time for itself. If each move has a limit too, it is given a
  // `movetime`, since `move.think` is within both limits.
  [[nodiscard]] std::string limits_for(const MoveRequest& move) const {
    const auto milliseconds = [](Seconds time, long long least) {
      return std::max(least, std::llround(1000 * time.count()));
    };
    if (move.clocks && !options().settings.think && !options().purpose.is_strict) {
      return fmt::format(
          "p1time {0} p2time {1} p1inc {2} p2inc {2}", milliseconds(move.clocks->left[0], 1),
          milliseconds(move.clocks->left[1], 1), milliseconds(move.clocks->increment, 0));
    }
    const Seconds wanted = options().settings.think.value_or(
        move.limit ? Seconds::max() : options().times.engine_think);
    return fmt::format("movetime {}",
                       milliseconds(std::min(wanted, move.think.value_or(wanted)), 1));
  }

  OrFault<Cell> best_move(const AnyGame& game, MoveRequest& move) {
    const ugi::Notation notation = state().notation.load().value_or(ugi::Notation::numbers);
    std::string position = game.plies() == 0 ? "position startpos" : "position startpos moves";
    for (const Cell cell : game.record().moves())
      position += ' ' + ugi::write_move(game.board(), cell, notation);
    const std::string go = fmt::format("go {}\n", limits_for(move));
    move.taken = Seconds(0);
    return get_into_game()
        .and_then(
            [&] { return exchange(position + "\nisready\n", "readyok", options().times.move); })
        .and_then([&] { return ask_for_move(go, move, starts_with("bestmove")); })
        .and_then([&](std::string_view answer) {
          const std::vector words = split_words(answer);
          const std::string_view name = words[words.size() > 1 ? 1 : 0];
          const std::optional cell = ugi::read_move(game.board(), name);
          if (cell && !state().notation.load()) state().notation = ugi::notation_of(name);
          return legal_move(game, cell, name);
        });
  }

  static Channel::Recogniser starts_with(std::string_view word) {
    return [word](std::string_view line) {
      return trimmed(line).substr(0, trimmed(line).find_first_of(" \t")) == word;
    };
  }

  bool has_greeted_ = false;
  bool in_game_ = false;
};

}  // namespace

const Protocol ugi_protocol{"ugi", make_command_player<UgiPlayer>, ugi::run_engine, "quit\n"};

}  // namespace noughts
