#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "noughts/analysis/check.hpp"

/// What a game graph shows. Each function throws a Failure once stopped.
namespace noughts {

struct JudgeControl {
  std::stop_token stop = {};
  /// Told how many of the graph's positions have been judged.
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress = {};
};

/// Of a policy's whole graph.
SideCheck judge(const GameGraph& graph, const JudgeControl& control = {});
SideCheck judge(const Survey& survey, const JudgeControl& control = {});

/// Makes `lost` the game that beats `side`, and finds the move that is to blame.
void add_loss(const Game& lost, SideCheck& side);

/// The node with the fewest marks that is `wanted`, and of those the first that was found.
std::optional<GameGraph::Id> shallowest(const GameGraph& graph,
                                        const std::function<bool(GameGraph::Id)>& wanted);

/// The fault in the shortest game, and the game before it.
std::optional<std::pair<Fault, Game>> first_fault_of(const GameGraph& graph);

/// The chances of a game against `opponent`. Requires a graph that holds all its moves, and has no
/// open node and no fault.
Odds odds_against(const GameGraph& graph, const Policy& opponent, const std::stop_token& stop);

}  // namespace noughts
