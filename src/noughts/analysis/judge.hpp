#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "noughts/analysis/check.hpp"

/// Reads verdicts, losses, slips and odds off a game graph. Each function that takes a stop token
/// throws a Failure once stopped.
namespace noughts {

struct JudgeControl {
  std::stop_token stop = {};
  /// Is told how many of the graph's positions have been judged.
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress = {};
};

/// Takes the graph to hold every move that the player has, as a policy's does.
SideCheck judge(const GameGraph& graph, const JudgeControl& control = {});
/// Gives no odds, and at best `no-loss-found`, unless the survey seems to have seen every move.
SideCheck judge(const Survey& survey, const JudgeControl& control = {});

/// Makes `lost` the game that beats `side`, and finds the move that is to blame.
void add_loss(const Game& lost, SideCheck& side);

/// The node with the fewest marks that is `wanted`, and of those the first that was found.
std::optional<GameGraph::Id> shallowest(const GameGraph& graph,
                                        const std::function<bool(GameGraph::Id)>& wanted);

/// The fault in the shortest game, and the game before it.
std::optional<std::pair<Fault, Game>> first_fault_of(const GameGraph& graph);

/// The chances of a game against `opponent`. Requires a graph that holds all the opponent's moves,
/// and has no open node and no fault.
Odds odds_against(const GameGraph& graph, const Policy& opponent, const std::stop_token& stop);

}  // namespace noughts
