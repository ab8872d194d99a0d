#include <fmt/core.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/inspector.hpp"
#include "cli/interrupt.hpp"
#include "cli/output_file.hpp"
#include "cli/page_facts.hpp"
#include "cli/terminal.hpp"
#include "cli/web.hpp"
#include "noughts/notation/text.hpp"
#include "noughts/strategy/catalogue.hpp"

namespace noughts::cli {
namespace {

void add_answers(const GameGraph& graph, PagePlayer& player) {
  for (GameGraph::Id id = 0; id < graph.size(); ++id) {
    if (!graph.is_players_turn(id)) continue;
    Choice& choice = player.answers[graph[id].position];
    for (const GameGraph::Edge& edge : graph[id].edges) {
      // A move that is the only one has no use for its count, and is smaller without.
      const std::uint64_t weight = graph[id].edges.size() == 1 ? 1 : edge.weight;
      if (!contains(cells_of(choice), edge.cell))
        choice.push_back({.cell = edge.cell, .weight = weight});
    }
  }
  for (const auto& [id, fault] : graph.faults()) player.faults.emplace(graph[id].position, fault);
}

PagePlayer study(const Entrant& entrant, Inspector& inspector) {
  if (entrant.repertoire)
    refuse(entrant.name + " changes as it learns, so a page cannot hold its moves");
  const BuiltIn* built_in = find_built_in(entrant.name);
  PagePlayer player{
      .report = {.player = entrant.name},
      .summary = built_in == nullptr ? "a chain of rules" : std::string(built_in->summary),
      .policy = entrant.policy};
  for (const Mark side : {Mark::x, Mark::o}) {
    if (entrant.policy) {
      player.report.sides.push_back(inspector.check(entrant, side));
      continue;
    }
    const Survey survey = inspector.survey(entrant, side);
    add_answers(survey.graph, player);
    player.report.sides.push_back(check(survey));
    player.summary =
        "It plays the moves that it gave when this page was made; the verdict rests on those.";
  }
  return player;
}

ExitCode run(const Arguments& arguments) {
  std::vector<std::string> names = arguments.texts("PLAYER");
  for (const BuiltIn& player : built_in_players()) {
    if (!arguments.has("PLAYER") && player.is_policy()) names.emplace_back(player.name);
  }
  const Interrupt interrupt;
  std::vector<Entrant> entrants(names.size());
  std::ranges::transform(names, entrants.begin(), [&](const std::string& name) {
    return require(find_entrant(name, arguments, interrupt.token()));
  });
  OutputFile file(arguments.text("--output"));
  Inspector inspector(arguments, Geometry(), interrupt.token());
  std::vector<PagePlayer> players(entrants.size());
  std::ranges::transform(entrants, players.begin(),
                         [&](const Entrant& entrant) { return study(entrant, inspector); });

  // Without a `<` the data cannot end its element. It goes in last, so nothing in it is replaced.
  const std::string facts = replace_all(page_facts(players).text(), "<", "\\u003c");
  const std::string frame =
      replace_all(replace_all(page_markup, "/*STYLE*/", page_style), "/*SCRIPT*/", page_script);
  const std::string page = replace_all(frame, "/*FACTS*/", facts);
  file.write(page);
  file.commit();
  complain(fmt::format("wrote {} ({}, {} KB); open it in a browser", arguments.text("--output"),
                       counted(players.size(), "player"), page.size() / 1000));
  return ExitCode::good;
}

}  // namespace

Command page_command() {
  return {
      .name = "page",
      .summary = "Write one HTML file to play and study in",
      .example = "page clever tictactoe.py:minimax -o bots.html",
      .options = with_survey_options(
          {{"PLAYER", "", "Who is in it [default: the built-in policies]", "", Option::Count::any},
           {"--output", "FILE", "Where to write it", "", Option::Count::required, "-o"}}),
      .run = run};
}

}  // namespace noughts::cli
