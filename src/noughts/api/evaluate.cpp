#include "noughts/api/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/api/check/player_walker.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/api/report/json_parts.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/notation/faults.hpp"
#include "noughts/notation/print.hpp"

namespace noughts::api {
namespace {

// Makes a table of a player that can only be asked: how often it gave each move in each position.
class AnswerCounter {
 public:
  AnswerCounter(const Entrant& entrant, const EvaluateRequest& request, const Control& control)
      : entrant_(entrant),
        positions_(request.positions),
        cells_(positions_->geometry().size()),
        counts_(positions_->size() * cells_),
        walker_(WalkGoal::frequencies, positions_->geometry(), request.walk, request.seed,
                control) {}

  void count_answers() {
    walker_.walk(entrant_, playable_sides(entrant_), [&](const WalkedSide& side) {
      if (!side.check.earlier_games.empty()) add_doubt("its moves depend on its earlier games");
      add(side.graph);
      if (side.check.odds) return;
      add_doubt(entrant_.program ? "it may draw on chance or the clock" : side.why_inexact);
      add_doubt("its moves may vary");
    });
  }

  [[nodiscard]] const std::string& doubt() const { return doubt_; }

  [[nodiscard]] WeightTable table() && {
    for (PositionTable::Row row = 0; row < positions_->size(); ++row) {
      const double most = std::ranges::max(counts_of(row));
      // The player never reaches a position in which it was not asked, so any move will do there.
      // Elsewhere the commonest move gets 1. A bot that does not vary then has the same figures, to
      // the last bit, however often it was asked.
      for (double& times : counts_of(row)) times = most == 0 ? 1 : times / most;
    }
    return {positions_, std::move(counts_), std::array{std::size_t{positions_->size()}, cells_}};
  }

 private:
  void add(const GameGraph& graph) {
    if (const std::optional fault = first_fault_of(graph)) {
      throw Failure(error_of("a faulty bot cannot be evaluated: " + entrant_.name, fault->first,
                             fault->second));
    }
    if (entrant_.move_depends() == Player::Depends::on_match) add_doubt("it changes as it learns");
    std::vector<PositionTable::Row> rows;
    for (GameGraph::Id id = 0; id < graph.size(); ++id) {
      if (!graph.is_players_turn(id)) continue;
      rows.push_back(positions_->find(graph[id].position).value_or(0));
      for (const GameGraph::Edge& edge : graph[id].edges)
        counts_of(rows.back())[edge.cell] += static_cast<double>(edge.weight);
    }
    for (const PositionTable::Row row : rows) {
      if (moves_counted(row) > 1) add_doubt("it gave different moves in the same position");
      if (moves_counted(row) == 0) {
        refuse(fmt::format("{} cannot be evaluated: not all of its games could be played out",
                           entrant_.name),
               Error::Remedy::sample);
      }
    }
  }

  // Only the first doubt is reported.
  void add_doubt(std::string_view doubt) {
    if (doubt_.empty()) doubt_ = doubt;
  }

  std::span<double> counts_of(PositionTable::Row row) {
    return std::span(counts_).subspan(row * cells_, cells_);
  }

  std::ptrdiff_t moves_counted(PositionTable::Row row) {
    return std::ranges::count_if(counts_of(row), [](double times) { return times > 0; });
  }

  const Entrant& entrant_;
  WeightTable::Positions positions_;
  std::size_t cells_;
  std::vector<double> counts_;
  PlayerWalker walker_;
  std::string doubt_;
};

Json chances_json(const Chances& chances) {
  return {{"wins", chances.wins}, {"draws", chances.draws}, {"losses", chances.losses}};
}

Json evaluated_side_json(const SideEvaluation& side, const PositionTable& positions) {
  Json costliest = Json::array();
  for (const CostlyPosition& costly : side.costliest) {
    costliest.push_back(
        {{"position", to_text(positions.geometry(), positions.position(costly.row))},
         {"row", costly.row},
         {"cost", costly.cost()},
         {"reach", costly.reach},
         {"blunder", costly.blunder},
         {"cell", costly.cell},
         {"best_moves", cells_json(costly.best)}});
  }
  return {{"against_random", chances_json(side.against_random)},
          {"worst_case", chances_json(side.worst_case)},
          {"best_response", side.best_response},
          {"costliest", std::move(costliest)}};
}

}  // namespace

EvaluateReport evaluate(const EvaluateRequest& request, const Control& control) {
  const Entrant entrant = entrants_to_walk({request.player}, request.positions->geometry(),
                                           request.bots, control.stop, request.walk)
                              .front();
  const auto evaluated = [&](const WeightTable& table) {
    return noughts::evaluate(table, request.most_positions, control.stop);
  };
  if (entrant.policy) return {evaluated({request.positions, *entrant.policy})};

  AnswerCounter counter(entrant, request, control);
  counter.count_answers();
  std::string doubt = counter.doubt();
  BotFacts facts = entrant.facts();
  return {.evaluation = evaluated(std::move(counter).table()),
          .only_side = only_side_of(entrant),
          .doubt = std::move(doubt),
          .convention_spec = std::move(facts.spec),
          .assumptions = std::move(facts.assumptions)};
}

std::string to_json(const EvaluateReport& report, const PositionTable& positions) {
  const Evaluation& evaluation = report.evaluation;
  Json json = {{"exact", report.doubt.empty()}};
  if (!report.only_side) json["exploitability"] = evaluation.exploitability();
  if (report.only_side != Mark::o) json["as_x"] = evaluated_side_json(evaluation.as_x, positions);
  if (report.only_side != Mark::x) json["as_o"] = evaluated_side_json(evaluation.as_o, positions);
  if (!report.convention_spec.empty()) json["convention_spec"] = report.convention_spec;
  json["assumptions"] = report.assumptions;
  return json_line(json);
}

}  // namespace noughts::api
