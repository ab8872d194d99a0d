#include "cli/engine.hpp"

#include <array>
#include <cstdlib>

#include "cli/command.hpp"
#include "noughts/match/built_in.hpp"
#include "noughts/notation/read_geometry.hpp"

namespace noughts::cli {
namespace {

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
  void (*const speak)(Engine&, Input&) =
      std::array{speak_line, speak_codingame, speak_ugi}[protocol];
  speak(engine, input);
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
