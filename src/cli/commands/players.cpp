#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/render/table.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/players/registry.hpp"
#include "noughts/strategy/rules.hpp"

namespace noughts::cli {
namespace {

void print_players() {
  std::vector<TextRow> players{{"Player", "Plays"}};
  for (const PlayerKind& kind : player_kinds()) {
    const BuiltIn& player = kind.about;
    players.push_back({std::string(player.name), std::string(player.summary)});
    if (player.chain.find(',') != std::string_view::npos) {
      players.push_back({"", fmt::format("= {}", player.chain)});
    }
  }
  print_table(players, "l");

  fmt::print(
      "\nAny chain of rules is a player too, such as win,block@90%,centre. The first rule\n"
      "that applies plays its lowest cell, and random moves when none does. RULE@P% is\n"
      "heeded with that chance.\n\n");
  std::vector<TextRow> rules{{"Rule", "Proposes a free cell that"}};
  for (const ChainRule& rule : all_chain_rules()) {
    rules.push_back({std::string(rule.name), std::string(rule.summary)});
  }
  print_table(rules, "l");
}

ExitCode run_players(const Arguments& arguments, const std::stop_token& /*stop*/) {
  if (arguments.json()) {
    for (const std::string& line : catalogue_as_json()) print_line(line);
  } else {
    print_players();
  }
  return ExitCode::good;
}

}  // namespace

Command players_command() {
  return {.name = "players",
          .summary = "List the players, and the rules to make your own from",
          .example = "players",
          .options = {json_option()},
          .run = run_players};
}

}  // namespace noughts::cli
