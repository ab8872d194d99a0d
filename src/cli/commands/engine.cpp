#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "cli/command.hpp"
#include "cli/input.hpp"
#include "noughts/game/setup.hpp"
#include "noughts/match/built_in.hpp"
#include "noughts/notation/cell_names.hpp"
#include "noughts/notation/read_geometry.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

using Words = std::vector<std::string_view>;

// A player that is shown positions, and pieces games together from them for one that learns.
class Engine {
 public:
  Engine(const Geometry& geometry, std::unique_ptr<Player> player, Rng rng)
      : player_(std::move(player)), rng_(rng), game_(geometry) {}

  [[nodiscard]] const Geometry& geometry() const { return game_.geometry(); }

  // Requires an unfinished position.
  Cell move(Position position) {
    const Cell reply = lowest((position.taken() & ~game_.position().taken()) | only(max_cells - 1));
    if (position.plies() == 0 || game_.position().after(reply) != position || !game_.play(reply)) {
      if (from_the_start_) player_->review(game_, own_);
      game_ = game_leading_to(geometry(), position);
      from_the_start_ = position.plies() <= 1;
    }
    own_ = position.to_move();
    const Cell cell = player_->move(game_, rng_).value();
    game_.play(cell);
    return cell;
  }

 private:
  std::unique_ptr<Player> player_;
  Rng rng_;
  Game game_;
  Mark own_ = Mark::x;
  bool from_the_start_ = true;
};

// A position, perhaps followed by the mark to move.
Result<Setup> read_setup(const Geometry& geometry, std::span<const std::string_view> words) {
  if (words.empty()) return failure("a position is missing");
  return read_position(words[0], {.geometry = geometry}).and_then([&](const Reading& reading) {
    const bool o_begins = words.size() > 1 && lower_case(words[1]) == "o" &&
                          count(reading.marks.x) == count(reading.marks.o);
    return set_up(geometry, reading.marks, o_begins ? std::optional(Mark::o) : std::nullopt);
  });
}

Cell move_in(Engine& engine, Position position) {
  if (engine.geometry().status(position) != Status::ongoing)
    refuse("asked for a move in a finished game");
  return engine.move(position);
}

void speak_line(Engine& engine, Input& input) {
  while (const std::optional line = input.next_line()) {
    const Words words = split_words(*line);
    if (!words.empty())
      fmt::print("{}\n", move_in(engine, require(read_setup(engine.geometry(), words)).position));
  }
}

void speak_codingame(Engine& engine, Input& input) {
  const auto numbers = [&](std::optional<std::string_view> line, std::size_t wanted) {
    CellName found;
    for (const std::string_view word : split_words(line.value_or("")))
      found.push_back(parse_number<int>(word).value_or(-2));
    if (found.size() != wanted || std::ranges::min(found) < -1)
      refuse("not a line of the CodinGame protocol: " + quoted_excerpt(line.value_or("")));
    return found;
  };
  const Geometry& geometry = engine.geometry();
  Game game(geometry);
  while (const std::optional line = input.next_line()) {
    const CellName last = numbers(line, 2);
    if (last[0] >= 0) require(game.play(find_cell(last, 0, geometry).value_or(-1)));
    Cells offered = 0;
    for (int left = numbers(input.next_line(), 1)[0]; left > 0; --left) {
      const Cell cell = find_cell(numbers(input.next_line(), 2), 0, geometry).value_or(-1);
      require(check_move(geometry, game.position(), cell));
      offered |= only(cell);
    }
    Cell cell = move_in(engine, game.position());
    if (offered != 0 && !contains(offered, cell)) cell = lowest(offered);
    game.play(cell);
    fmt::print("{} {}\n", cell / geometry.width(), cell % geometry.width());
  }
}

// What follows `position`.
Result<Setup> read_ugi_position(const Geometry& geometry, std::span<const std::string_view> words) {
  const auto moves = std::ranges::find(words, "moves");
  if (words.empty() || (words[0] != "fen" && words[0] != "startpos"))
    return failure("expected startpos or fen");
  Result<Setup> setup =
      words[0] == "fen" ? read_setup(geometry, {words.begin() + 1, moves}) : Setup{};
  for (auto word = moves; setup && word != words.end() && ++word != words.end();) {
    const Cell cell = parse_number<Cell>(*word).value_or(-1);
    if (!check_move(geometry, setup->position, cell))
      return failure("illegal move " + quoted_excerpt(*word));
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

// Managers read `bestmove` and `response` only when they are exactly two words.
void speak_ugi(Engine& engine, Input& input) {
  const Geometry& geometry = engine.geometry();
  Setup setup;
  std::string held_move;
  while (const std::optional line = input.next_line()) {
    const Words words = split_words(*line);
    const std::string_view command = words.empty() ? "" : words[0];
    if (command == "quit") return;
    if (command == "ugi") fmt::print("id name noughts\nid author The noughts developers\nugiok\n");
    if (command == "isready") fmt::print("readyok\n");
    if (command == "uginewgame") setup = {};
    if (command == "query")
      fmt::print("response {}\n", answer_query(geometry, setup, words.back()));
    if (command == "position") {
      const Result<Setup> read = read_ugi_position(geometry, std::span(words).subspan(1));
      if (!read) fmt::print("info string position ignored: {}\n", printable(read.error().message));
      setup = read.value_or(setup);
    }
    if (command == "go") {
      const bool over = geometry.status(setup.position) != Status::ongoing;
      held_move =
          fmt::format("bestmove {}\n", over ? "none" : std::to_string(engine.move(setup.position)));
    }
    if (command == "stop" || (command == "go" && words.back() != "infinite"))
      fmt::print("{}", std::exchange(held_move, {}));
  }
}

ExitCode run(const Arguments& arguments) {
  const char* inherited = std::getenv("NOUGHTS_BOARD");
  const Geometry geometry = inherited == nullptr || arguments.has("--board")
                                ? arguments.board()
                                : require(read_geometry(inherited));
  const std::size_t protocol = arguments.one_of("--protocol", {"line", "codingame", "ugi"});
  const std::string name =
      arguments.has("PLAYER") ? arguments.text("PLAYER") : strongest_on(geometry);
  Engine engine(geometry, require(find_player(name, geometry)).make_player(),
                Rng(arguments.seed()));
  Input input;
  std::array{speak_line, speak_codingame, speak_ugi}[protocol](engine, input);
  return ExitCode::good;
}

}  // namespace

Command engine_command() {
  return {
      .name = "engine",
      .summary = "Offer a built-in player as a bot for other referees",
      .example = "engine clever --protocol ugi",
      .options = {{"PLAYER", "", "A built-in player [default: perfect, or mcts on large boards]"},
                  {"--protocol", "line|codingame|ugi", "What to speak on stdin and stdout", "line"},
                  board_option(),
                  seed_option()},
      .run = run};
}

}  // namespace noughts::cli
