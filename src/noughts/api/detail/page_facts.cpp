#include "noughts/api/detail/page_facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "noughts/analysis/summary.hpp"
#include "noughts/api/detail/json_parts.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/printable.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/search/minimax.hpp"
#include "noughts/strategy/catalogue.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts::api {
namespace {

// A list without repeats, which is what keeps the page small.
class Pool {
 public:
  std::size_t index_of(const Json& value) {
    const auto [entry, fresh] = indices_.try_emplace(value, indices_.size());
    if (fresh) values_.push_back(value);
    return entry->second;
  }

  [[nodiscard]] const Json& values() const { return values_; }

 private:
  std::unordered_map<Json, std::size_t> indices_;
  Json values_ = Json::array();
};

Json chance_json(const Fraction& chance) {
  return {{"share", chance.get_d()}, {"percent", percent(chance)}, {"exactly", chance.get_str()}};
}

Json side_facts(const SideCheck& side) {
  Json odds;
  if (side.odds) {
    odds = {{"win", chance_json(side.odds->wins_of(side.side))},
            {"draw", chance_json(side.odds->draws)},
            {"loss", chance_json(side.odds->wins_of(other(side.side)))}};
  }
  Json bad;
  if (side.losing_move && !side.first_fault) {
    bad = {{"ply", side.losing_move->before.position().plies()},
           {"reason", side.losing_move->reason}};
  }
  const Game* game = telling_game(side);
  return {{"verdict", name_of(side.verdict)},
          {"summary", side_summary(side)},
          {"line", game == nullptr ? Json() : moves_json(*game)},
          {"bad", bad},
          {"odds", odds}};
}

class FactCompiler {
 public:
  Json compile(const std::vector<PagePlayer>& players) {
    results_.index_of(Json::array({"", ""}));  // 0, for a cell that is taken
    Json positions = Json::array();
    for (GameGraph::Id id = 0; id < all_.size(); ++id)
      positions.push_back(to_text(board_, all_[id].position) + " " + state_of(all_[id]));
    Json list = Json::array();
    for (const PagePlayer& player : players) list.push_back(player_facts(player));
    return {{"positions", positions},
            {"endings", endings_.values()},
            {"results", results_.values()},
            {"reasons", reasons_.values()},
            {"moves", moves_.values()},
            {"choices", choices_.values()},
            {"players", list}};
  }

 private:
  std::string state_of(const GameGraph::Node& node) {
    const Position position = node.position;
    if (node.status != Status::ongoing) {
      Cells cells = 0;
      for (const Cells line : board_.lines_within(position.waiter)) cells |= line;
      const std::string words =
          cells == 0 ? "A draw." : fmt::format("{} has won.", letter(other(position.to_move())));
      return std::to_string(endings_.index_of({{"ending", words}, {"line", cells_json(cells)}}));
    }
    constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
    std::string results(board_.size(), digits.front());
    for (const auto& [cell, outcome] : minimax_.appraise(position).moves) {
      const Json result = Json::array({name_of(outcome.value), outcome_words(outcome)});
      results[cell] = digits.at(results_.index_of(result));
    }
    return fmt::format("{} {}", letter(position.to_move()), results);
  }

  std::size_t index_of(Position position, const Choice& choice) {
    Json moves = Json::array();
    for (const auto& [cell, weight, rule] : choice) {
      const std::size_t reason = reasons_.index_of(describe_move(board_, position, cell, rule));
      moves.push_back(moves_.index_of(Json::array({cell, weight, reason})));
    }
    return choices_.index_of(moves);
  }

  Json choices_of(const Policy& policy) {
    Json choices = Json::array();
    for (GameGraph::Id id = 0; id < all_.size(); ++id) {
      const Position position = all_[id].position;
      const bool moves = all_[id].status == Status::ongoing;
      choices.push_back(index_of(position, moves ? checked_choice(policy, position) : Choice{}));
    }
    return choices;
  }

  void add_answers(const PagePlayer& player, bool by_moves, Json& facts) {
    std::map<std::string, std::size_t> answers;
    for (const GameGraph& graph : player.graphs) {
      for (GameGraph::Id id = 0; id < graph.size(); ++id) {
        if (!graph.is_players_turn(id)) continue;
        const Game game = graph.game_along(graph.way_to(id));
        const std::string key = by_moves ? fmt::format("{}", fmt::join(game.record().moves(), ""))
                                         : to_text(board_, game.position());
        Choice choice;
        // A move that is the only one has no use for its count, and is smaller without.
        for (const GameGraph::Edge& edge : graph[id].edges)
          choice.push_back({edge.cell, graph[id].edges.size() == 1 ? 1 : edge.weight});
        answers[key] = index_of(game.position(), choice);
        if (const auto found = graph.faults().find(id); found != graph.faults().end()) {
          const Fault& fault = found->second;
          facts["faults"][key] =
              printable(fmt::format("{}, it {}", name_of(fault.kind), fault.message));
        }
      }
    }
    facts["answers"] = answers;
  }

  Json player_facts(const PagePlayer& player) {
    const bool by_moves = player.report.move_depends != Player::Depends::on_position;
    Json facts{{"name", printable(player.report.player)},
               {"summary", printable(player.summary)},
               {"verdict", player.report.verdict_name()},
               {"seesMoves", by_moves},
               {"choices", player.policy ? choices_of(*player.policy) : Json()},
               {"faults", Json::object()}};
    add_answers(player, by_moves, facts);
    for (const SideCheck& side : player.report.sides)
      facts["sides"][key_of(side.side)] = side_facts(side);
    return facts;
  }

  Geometry board_;
  GameGraph all_ = require(graph_of(*require(make_policy("random")), Mark::x, SIZE_MAX));
  Minimax minimax_{board_};
  Pool endings_;
  Pool results_;
  Pool reasons_;
  Pool moves_;
  Pool choices_;
};

}  // namespace

Json page_facts(const std::vector<PagePlayer>& players) { return FactCompiler().compile(players); }

}  // namespace noughts::api
