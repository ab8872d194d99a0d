#include "noughts/analysis/check.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "noughts/search/appraiser.hpp"

namespace noughts {
namespace {

using Id = GameGraph::Id;

std::vector<Id> shallowest_first(const GameGraph& graph) {
  std::vector<Id> order(graph.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](Id id) { return std::pair(graph[id].position.plies(), id); });
  return order;
}

// Ways and chances flow from the root to the ends of the games.
void count_games(const GameGraph& graph, const std::vector<Id>& order, SideCheck& result) {
  std::vector<std::uint64_t> ways(graph.size());
  std::vector<Fraction> chances(graph.size());
  ways[GameGraph::root] = 1;
  chances[GameGraph::root] = 1;
  Odds odds;
  for (const Id id : order) {
    const GameGraph::Node& node = graph[id];
    std::uint64_t total = 0;
    for (const GameGraph::Edge& edge : node.edges) total += edge.weight;
    for (const GameGraph::Edge& edge : node.edges) {
      ways[edge.to] += ways[id];
      chances[edge.to] += chances[id] * ratio(edge.weight, total);
    }
    if (graph.is_open(id)) result.complete = false;
    if (node.status != Status::ongoing || graph.faults().contains(id)) result.games += ways[id];
    if (node.status == won_by(other(graph.side()))) result.losses += ways[id];
    if (node.status != Status::ongoing) odds.of(node.status) += chances[id];
  }
  result.odds = odds;
}

BadMove bad_move(const Game& before, const Appraisal& appraisal, Cell cell) {
  return BadMove{.before = before,
                 .cell = cell,
                 .reason = describe_slip(before.geometry(), before.position(), appraisal, cell)};
}

void find_slips(const GameGraph& graph, const std::vector<Id>& order, const Appraiser& appraiser,
                SideCheck& result) {
  std::set<std::pair<Position, Slip>> counted;
  for (const Id id : order) {
    if (!graph.is_players_turn(id) || graph[id].edges.empty()) continue;
    const Position position = graph[id].position;
    const Result<Appraisal> appraisal = appraiser.appraise(position);
    if (!appraisal) return;
    for (const GameGraph::Edge& edge : graph[id].edges) {
      const Slip slip = slip_of(*appraisal, edge.cell);
      if (slip == Slip::none || !counted.emplace(position, slip).second) continue;
      Slips& slips = result.slips[slip];
      if (++slips.positions == 1)
        slips.earliest = bad_move(graph.game_along(graph.way_to(id)), *appraisal, edge.cell);
    }
  }
}

std::optional<BadMove> losing_move_of(const Game& lost, Mark side, const Appraiser& appraiser) {
  for (int ply = side == Mark::x ? 0 : 1; ply < lost.position().plies(); ply += 2) {
    const Game before = lost.rewound_to(ply);
    const Cell cell = lost.record().moves()[ply];
    const Result<Appraisal> appraisal = appraiser.appraise(before.position());
    if (appraisal && slip_of(*appraisal, cell) == Slip::loses)
      return bad_move(before, *appraisal, cell);
  }
  return std::nullopt;
}

SideCheck judge(const GameGraph& graph) {
  SideCheck result{
      .side = graph.side(), .deterministic = !graph.varies(), .faults = graph.faults().size()};
  const std::vector order = shallowest_first(graph);
  const Appraiser appraiser(graph.geometry());
  count_games(graph, order, result);
  find_slips(graph, order, appraiser, result);
  for (const Id id : order) {
    if (!result.lost_game && graph[id].status == won_by(other(graph.side()))) {
      result.lost_game = graph.game_along(graph.way_to(id));
      result.losing_move = losing_move_of(*result.lost_game, graph.side(), appraiser);
      result.verdict = std::min(result.verdict, Verdict::beatable);
    }
    if (!result.first_fault && graph.faults().contains(id)) {
      result.first_fault = {graph.faults().at(id), graph.game_along(graph.way_to(id))};
      result.verdict = Verdict::faulty;
    }
  }
  return result;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr auto names =
      std::to_array<std::string_view>({"faulty", "beatable", "no-loss-found", "unbeatable"});
  return names[static_cast<std::size_t>(verdict)];
}

Result<SideCheck> check(const Policy& policy, Mark side, std::size_t position_limit) {
  return graph_of(policy, side, position_limit).map(judge);
}

SideCheck check(const Survey& survey) {
  SideCheck result = judge(survey.graph);
  result.sample = survey.sample;
  if (!result.deterministic || !result.complete || result.faults > 0) {
    result.odds.reset();
    result.verdict = std::min(result.verdict, Verdict::no_loss_found);
  }
  return result;
}

}  // namespace noughts
