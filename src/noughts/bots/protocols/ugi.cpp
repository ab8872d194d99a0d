// The Universal Game Interface.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "noughts/base/text.hpp"
#include "noughts/bots/protocols/program_bot.hpp"
#include "noughts/bots/protocols/protocol.hpp"

namespace noughts {
namespace {

class UgiBot final : public ProgramBot {
 public:
  using ProgramBot::ProgramBot;

  [[nodiscard]] Depends move_depends() const override { return Depends::on_game; }
  [[nodiscard]] bool can_be_led() const override { return true; }

  void on_new_game(Mark /*own*/) override { in_game_ = false; }

  OrFault<Cell> move(const Game& game, Rng& /*rng*/) override {
    OrFault<std::string> line = "";
    const bool starting = !channel().is_open();
    if (starting) line = ask("ugi\n", options().start_time, starts_with("ugiok"));
    if (line && (starting || !in_game_))
      line = ask("uginewgame\nisready\n", options().start_time, starts_with("readyok"));
    in_game_ = true;
    const std::span moves = game.record().moves();
    const std::string request =
        fmt::format("position startpos{}{}\ngo movetime {:.0f}\n", moves.empty() ? "" : " moves ",
                    fmt::join(moves, " "), std::max(1.0, 1000 * options().think_time.count()));
    if (line) line = ask_for_move(request, starts_with("bestmove"));
    return line.and_then([&](std::string_view answer) {
      const std::vector words = split_words(answer);
      return legal_move(game, std::span(words).subspan(words.size() > 1 ? 1 : 0, 1));
    });
  }

 private:
  static Channel::Recogniser starts_with(std::string_view word) {
    return [word](std::string_view line) {
      return trimmed(line).substr(0, trimmed(line).find_first_of(" \t")) == word;
    };
  }

  bool in_game_ = false;
};

// What follows `position`.
Result<Setup> read_ugi_position(const Geometry& geometry, std::span<const std::string_view> words) {
  const auto moves = std::ranges::find(words, "moves");
  if (words.empty() || (words[0] != "fen" && words[0] != "startpos"))
    return failure("expected startpos or fen");
  Result<Setup> setup =
      words[0] == "fen" ? read_setup(geometry, {words.begin() + 1, moves}) : Setup{};
  if (!setup || moves == words.end()) return setup;
  for (const std::string_view word : std::span(moves + 1, words.end())) {
    const Cell cell = parse_number<Cell>(word).value_or(-1);
    if (!check_move(geometry, setup->position, cell))
      return failure("illegal move " + quoted_excerpt(word));
    setup->position = setup->position.after(cell);
  }
  return setup;
}

std::string_view answer_query(const Geometry& geometry, const Setup& setup,
                              std::string_view query) {
  const Status status = setup.shown(geometry.status(setup.position));
  constexpr std::array<std::string_view, 4> results{"none", "p1win", "p2win", "draw"};
  if (query == "p1turn") return setup.to_move() == Mark::x ? "true" : "false";
  if (query == "gameover") return status != Status::ongoing ? "true" : "false";
  return query == "result" ? results[static_cast<std::size_t>(status)] : "unknown";
}

std::string best_move(Engine& engine, Position position) {
  const bool over = engine.geometry().status(position) != Status::ongoing;
  return fmt::format("bestmove {}\n", over ? "none" : std::to_string(engine.move(position)));
}

// Managers read `bestmove` and `response` only when they are exactly two words.
void speak_ugi(Engine& engine, const Wire& wire) {
  const Geometry& geometry = engine.geometry();
  Setup setup;
  std::string held_move;
  while (const std::optional line = wire.read_line()) {
    const std::vector words = split_words(*line);
    const std::string_view command = words.empty() ? "" : words[0];
    if (command == "quit") return;
    if (command == "ugi") {
      wire.write("id name noughts\nid author The noughts developers\nugiok\n");
    } else if (command == "isready") {
      wire.write("readyok\n");
    } else if (command == "uginewgame") {
      setup = {};
    } else if (command == "query") {
      wire.write(fmt::format("response {}\n", answer_query(geometry, setup, words.back())));
    } else if (command == "position") {
      const Result<Setup> read = read_ugi_position(geometry, std::span(words).subspan(1));
      if (!read) {
        wire.write(
            fmt::format("info string position ignored: {}\n", printable(read.error().message)));
      }
      setup = read.value_or(setup);
    } else if (command == "go") {
      held_move = best_move(engine, setup.position);
      if (words.back() != "infinite") wire.write(std::exchange(held_move, {}));
    } else if (command == "stop") {
      wire.write(std::exchange(held_move, {}));
    }
  }
}

}  // namespace

const Protocol ugi_protocol{"ugi", make_program_bot<UgiBot>, speak_ugi};

}  // namespace noughts
