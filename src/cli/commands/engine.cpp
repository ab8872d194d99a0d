#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>

#include "cli/command.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/bots/protocols/protocol.hpp"
#include "noughts/notation/any_game.hpp"
#include "noughts/players/registry.hpp"

namespace noughts::cli {
namespace {

std::vector<std::string> protocol_names() {
  std::vector<std::string> names;
  names.reserve(protocols.size());
  for (const Protocol* protocol : protocols) names.emplace_back(protocol->name);
  return names;
}

ExitCode run_engine(const Arguments& arguments, const std::stop_token& stop) {
  const char* inherited = std::getenv("NOUGHTS_BOARD");
  const AnyBoard board = inherited == nullptr || arguments.has("--board")
                             ? arguments.any_board()
                             : require(read_board(inherited));
  const Protocol& protocol = *protocols[arguments.one_of("--protocol", protocol_names())];
  const std::string name = arguments.text_if_given("PLAYER").value_or(strongest_for(board));
  const BotOptions options =
      api::bot_options(board, {.think = arguments.seconds_if_given("--think")}, stop);
  Engine engine(board, require(find_built_in_entrant(name, options)).make_player(),
                Rng(api::seed_or_fresh(arguments.seed())), stop);
  Input input(stop);
  protocol.run_engine(engine, {.read_line = [&] { return input.next_line(); },
                               .write =
                                   [](std::string_view text) {
                                     fmt::print("{}", text);
                                     flush_output();
                                   },
                               .warn = complain,
                               .notation = arguments.one_of("--notation", {"numbers", "names"}) == 0
                                               ? ugi::Notation::numbers
                                               : ugi::Notation::names});
  throw_if_stopped(stop);
  return ExitCode::good;
}

}  // namespace

Command engine_command() {
  return {.name = "engine",
          .summary = "Offer a built-in player as a bot for other referees",
          .example = "engine clever --protocol ugi",
          .options = {{"PLAYER", "", "A built-in player [default: the strongest on the board]"},
                      {"--protocol", fmt::format("{}", fmt::join(protocol_names(), "|")),
                       "What to speak on stdin and stdout", "line"},
                      {"--notation", "numbers|names",
                       "For UGI: write 4 or b2, until the manager shows which", "numbers"},
                      any_board_option(),
                      think_option(),
                      seed_option()},
          .run = run_engine};
}

}  // namespace noughts::cli
