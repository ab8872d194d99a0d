#include "cli/page_facts.hpp"

#include <fmt/format.h>

#include "cli/board_view.hpp"
#include "cli/odds_report.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/text.hpp"
#include "noughts/search/minimax.hpp"
#include "noughts/strategy/repertoire.hpp"

namespace noughts::cli {
namespace {

// A list without repeats, which is what keeps the page small.
class Pool {
 public:
  std::size_t index_of(const Json& value) {
    const auto [entry, fresh] = indices_.try_emplace(value.text(), indices_.size());
    if (fresh) values_.push(value);
    return entry->second;
  }

  [[nodiscard]] const Json& values() const { return values_; }

 private:
  std::unordered_map<std::string, std::size_t> indices_;
  Json values_ = Json::array();
};

Json chance_json(const Fraction& chance) {
  return Json::object(
      {{"share", chance.get_d()}, {"percent", percent(chance)}, {"exactly", chance.get_str()}});
}

Json side_json(const SideCheck& side) {
  Json odds;
  if (side.odds) {
    odds = Json::object({{"win", chance_json(side.odds->wins_of(side.side))},
                         {"draw", chance_json(side.odds->draws)},
                         {"loss", chance_json(side.odds->wins_of(other(side.side)))}});
  }
  Json bad;
  if (side.losing_move && !side.first_fault) {
    bad = Json::object({{"ply", side.losing_move->before.position().plies()},
                        {"reason", side.losing_move->reason}});
  }
  const Game* game = telling_game(side);
  return Json::object({{"verdict", name_of(side.verdict)},
                       {"summary", side_summary(side)},
                       {"line", game == nullptr ? Json() : Json::array(game->record().moves())},
                       {"bad", bad},
                       {"odds", odds}});
}

class Compiler {
 public:
  Json compile(const std::vector<PagePlayer>& players) {
    results_.index_of(Json::array().push("").push(""));  // 0, for a cell that is taken
    Json positions = Json::array();
    for (const Repertoire::Node& node : all_.nodes()) {
      positions.push(to_text(geometry_, node.position) + " " + state_of(node));
    }
    Json list = Json::array();
    for (const PagePlayer& player : players) list.push(player_json(player));
    return Json::object({{"positions", positions},
                         {"endings", endings_.values()},
                         {"results", results_.values()},
                         {"reasons", reasons_.values()},
                         {"moves", moves_.values()},
                         {"choices", choices_.values()},
                         {"players", list}});
  }

 private:
  std::string state_of(const Repertoire::Node& node) {
    const Position position = node.position;
    if (node.status != Status::ongoing) {
      Cells cells = 0;
      for (const Cells line : geometry_.lines_within(position.waiter)) cells |= line;
      const std::string words =
          cells == 0 ? "A draw." : fmt::format("{} has won.", letter(other(position.to_move())));
      return std::to_string(endings_.index_of(
          Json::object({{"ending", words}, {"line", Json::array(EachCell(cells))}})));
    }
    constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
    std::string results(geometry_.size(), digits.front());
    for (const auto& [cell, outcome] : minimax_.appraise(position).moves) {
      const Json result = Json::array().push(name_of(outcome.value)).push(outcome_words(outcome));
      results[cell] = digits.at(results_.index_of(result));
    }
    return fmt::format("{} {}", letter(position.to_move()), results);
  }

  Json choice_json(const PagePlayer& player, const Repertoire::Node& node) {
    Choice choice;
    if (player.answers.contains(node.position)) choice = player.answers.at(node.position);
    if (player.policy && node.status == Status::ongoing)
      choice = player.policy->choose(node.position);
    Json moves = Json::array();
    for (const auto& [cell, weight, rule] : choice) {
      const std::size_t reason =
          reasons_.index_of(describe_move(geometry_, node.position, cell, rule));
      moves.push(moves_.index_of(Json::array().push(cell).push(weight).push(reason)));
    }
    return moves;
  }

  Json player_json(const PagePlayer& player) {
    Json choices = Json::array();
    for (const Repertoire::Node& node : all_.nodes())
      choices.push(choices_.index_of(choice_json(player, node)));
    Json faults = Json::object();
    for (const auto& [position, fault] : player.faults) {
      faults.set(to_text(geometry_, position),
                 printable(fmt::format("{}, it {}", name_of(fault.kind), fault.message)));
    }
    Json sides = Json::object();
    for (const SideCheck& side : player.report.sides)
      sides.set(std::string{letter(side.side)}, side_json(side));
    return Json::object({{"name", printable(player.report.player)},
                         {"summary", printable(player.summary)},
                         {"verdict", name_of(player.report.verdict())},
                         {"sides", sides},
                         {"choices", choices},
                         {"faults", faults}});
  }

  Geometry geometry_;
  Repertoire all_{geometry_};
  Minimax minimax_{geometry_};
  Pool endings_;
  Pool results_;
  Pool reasons_;
  Pool moves_;
  Pool choices_;
};

}  // namespace

Json page_facts(const std::vector<PagePlayer>& players) { return Compiler().compile(players); }

}  // namespace noughts::cli
