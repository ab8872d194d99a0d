#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "cli/table.hpp"
#include "noughts/strategy/catalogue.hpp"
#include "noughts/strategy/rules.hpp"

namespace noughts::cli {
namespace {

void print_as_json() {
  for (const BuiltIn& player : built_in_players()) {
    Json json = Json::object({{"player", player.name},
                              {"summary", player.summary},
                              {"max_cells", player.max_board_size}});
    if (!player.chain.empty()) json.set("chain", player.chain);
    print_json(json);
  }
  for (const Rule& rule : all_rules()) {
    print_json(Json::object({{"rule", rule.name}, {"summary", rule.summary}}));
  }
}

void print_as_text() {
  std::vector<Row> players{{"Player", "Plays"}};
  for (const BuiltIn& player : built_in_players()) {
    players.push_back({std::string(player.name), std::string(player.summary)});
    if (player.chain.find(',') != std::string_view::npos) {
      players.push_back({"", fmt::format("= {}", player.chain)});
    }
  }
  players.insert(players.end(),
                 {{"FILE:NAME", "a function, or an expression, in a .py, .js or .rb file"},
                  {"exec:COMMAND", "a program that reads positions and writes cells"},
                  {"codingame:COMMAND", "a program written for CodinGame"},
                  {"ugi:COMMAND", "an engine that speaks the Universal Game Interface"}});
  print_table(players, "l");

  fmt::print(
      "\nAny chain of rules is a player too, such as win,block@90%,centre. The first rule\n"
      "that applies plays its lowest cell, and random moves when none does. RULE@P% is\n"
      "heeded with that chance.\n\n");
  std::vector<Row> rules{{"Rule", "Proposes a free cell that"}};
  for (const Rule& rule : all_rules()) {
    rules.push_back({std::string(rule.name), std::string(rule.summary)});
  }
  print_table(rules, "l");
}

ExitCode run(const Arguments& arguments) {
  arguments.json() ? print_as_json() : print_as_text();
  return ExitCode::good;
}

}  // namespace

Command players_command() {
  return {.name = "players",
          .summary = "List the players, and the rules to make your own from",
          .example = "players",
          .options = {json_option()},
          .run = run};
}

}  // namespace noughts::cli
