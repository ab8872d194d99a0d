#include "noughts/search/solver.hpp"

#include "noughts/search/proof/prover.hpp"

namespace noughts {
namespace {

using proof::Winner;

// For when all moves are worth the same: one that does not look like giving up.
Cell natural_move(const Geometry& geometry, Position position) {
  const Cells free = geometry.free(position);
  const Cells blocks = geometry.winning_cells(position.waiter, free);
  if (blocks != 0) return lowest(blocks);
  return lowest((geometry.centre() & free) != 0 ? geometry.centre() & free : free);
}

}  // namespace

Solution solve(const Geometry& geometry, Position position, const SolveOptions& options) {
  const Cells wins = geometry.winning_cells(position.mover, geometry.free(position));
  if (wins != 0) return {.value = Value::win, .move = lowest(wins), .nodes = 1};

  proof::Prover prover(geometry, options.pruning, options.memory, [&](std::uint64_t nodes) {
    if (options.on_progress) options.on_progress(nodes);
    return options.stop.stop_requested() || (options.deadline && Clock::now() >= *options.deadline);
  });
  prover.limit_nodes(options.max_nodes);
  const auto solved = [&](Value value, std::optional<Cell> move = {}) {
    return Solution{value, move.value_or(natural_move(geometry, position)), prover.nodes()};
  };

  const proof::Answer attack = prover.decide_with_move({position, true});
  if (attack.winner == Winner::unknown) return {.nodes = prover.nodes()};
  if (attack.winner == Winner::attacker) return solved(Value::win, attack.move);
  // If some first move lost, the first player could win by using the reply to it as a plan.
  if (options.pruning.strategy_stealing && position.taken() == 0) return solved(Value::draw);

  const proof::Answer defence = prover.decide_with_move({position, false});
  if (defence.winner == Winner::unknown) return {.nodes = prover.nodes()};
  if (defence.winner == Winner::attacker) return solved(Value::loss);
  return solved(Value::draw, defence.move);
}

}  // namespace noughts
