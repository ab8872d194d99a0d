#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/engine.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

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

}  // namespace

// Managers read `bestmove` and `response` only when they are exactly two words.
void speak_ugi(Engine& engine, Input& input) {
  const Geometry& geometry = engine.geometry();
  Setup setup;
  std::string held_move;
  while (const std::optional line = input.next_line()) {
    const std::vector words = split_words(*line);
    const std::string_view command = words.empty() ? "" : words[0];
    if (command == "quit") return;
    if (command == "ugi") {
      fmt::print("id name noughts\nid author The noughts developers\nugiok\n");
    } else if (command == "isready") {
      fmt::print("readyok\n");
    } else if (command == "uginewgame") {
      setup = {};
    } else if (command == "query") {
      fmt::print("response {}\n", answer_query(geometry, setup, words.back()));
    } else if (command == "position") {
      const Result<Setup> read = read_ugi_position(geometry, std::span(words).subspan(1));
      if (!read) fmt::print("info string position ignored: {}\n", printable(read.error().message));
      setup = read.value_or(setup);
    } else if (command == "go") {
      held_move = best_move(engine, setup.position);
      if (words.back() != "infinite") fmt::print("{}", std::exchange(held_move, {}));
    } else if (command == "stop") {
      fmt::print("{}", std::exchange(held_move, {}));
    }
  }
}

}  // namespace noughts::cli
