#include "noughts/search/proof/prover.hpp"

#include <utility>

#include "noughts/search/proof/branches.hpp"
#include "noughts/search/proof/moves.hpp"

namespace noughts::proof {
namespace {

constexpr Numbers until_settled{.proof = Numbers::infinite, .disproof = Numbers::infinite};
constexpr Numbers at_a_glance{.proof = 0, .disproof = 0};
constexpr std::uint64_t nodes_between_polls = 4096;

std::uint32_t best_cell_weight(const Node& node, const Weights& weights) {
  std::uint32_t best = 0;
  for (const Cell cell : EachCell(node.free)) best = std::max(best, weights.attack[cell]);
  return best;
}

// Without making the move. The attacker's mark doubles the weight of the lines through its cell,
// and the defender's removes it.
Numbers guess_after(Cell cell, bool attacker_moves, const Weights& weights, double best_cell) {
  const double gain = weights.attack[cell] + (weights.defence[cell] / 4.0);
  return Numbers::guess(weights.potential + (attacker_moves ? gain : -gain), best_cell,
                        !attacker_moves);
}

}  // namespace

Prover::Prover(const Geometry& geometry, const Pruning& pruning, std::size_t memory,
               Interruption interrupted)
    : lines_(lines_in_order(geometry)),
      symmetries_(Symmetry::all_of(geometry)),
      pruning_(pruning),
      table_(memory),
      interrupted_(std::move(interrupted)) {}

Winner Prover::decide(const Goal& goal) {
  Node node(lines_, goal.position, goal.mover_attacks, goal.horizon);
  return visit(node, until_settled).winner();
}

std::optional<int> Prover::distance(Goal goal) {
  for (goal.horizon = 1;; ++goal.horizon) {
    const Winner winner = decide(goal);
    if (winner == Winner::unknown) return std::nullopt;
    if (winner == Winner::attacker) return goal.horizon;
  }
}

Answer Prover::decide_with_move(const Goal& goal) {
  ++nodes_;
  // Not reduced, since that would play or discard the very moves that are asked for.
  const Node node(lines_, goal.position, goal.mover_attacks, goal.horizon);
  if (node.attack.empty()) return {.winner = Winner::defender};
  const Weights weights = weights_of(node);
  Entry entry{.key = node.key(),
              .open_moves = moves_worth_trying(node, weights, pruning_, symmetries_)};
  const std::optional<Cell> move = expand(node, weights, until_settled, entry);
  return {.winner = entry.numbers.winner(), .move = move};
}

// Searches until the node is settled, one of its numbers reaches its limit, or it must stop.
Numbers Prover::visit(Node& node, Numbers limits) {
  const std::uint64_t start = nodes_++;
  Weights weights;
  if (const Winner winner = reduce(node, pruning_, weights); winner != Winner::unknown) {
    return Numbers::of(winner);
  }
  Entry entry{.key = node.key()};
  const bool known = table_.load(entry);
  if (!known) {
    if (const Winner winner = find_certificate(node, pruning_); winner != Winner::unknown) {
      return Numbers::of(winner);
    }
    entry.numbers =
        Numbers::guess(weights.potential, best_cell_weight(node, weights), node.attacker_moves);
  }
  if (!entry.numbers.below(limits)) return entry.numbers;
  if (!known) entry.open_moves = moves_worth_trying(node, weights, pruning_, symmetries_);
  expand(node, weights, limits, entry);
  table_.store(entry, nodes_ - start);
  return entry.numbers;
}

// Brings `entry` up to date, and returns the most promising move unless all are refuted.
std::optional<Cell> Prover::expand(const Node& node, const Weights& weights, Numbers limits,
                                   Entry& entry) {
  const auto visit_after = [&](Cell cell, Numbers child_limits) {
    Node child = node;
    child.play(cell);
    return visit(child, child_limits);
  };
  Branches branches(node.attacker_moves);
  const double best_cell = best_cell_weight(node, weights);
  for (const Cell cell : EachCell(entry.open_moves)) {
    // Most moves are never needed, so none is made until it is the most promising.
    branches.add(cell, contains(entry.tried_moves, cell)
                           ? visit_after(cell, at_a_glance)
                           : guess_after(cell, node.attacker_moves, weights, best_cell));
  }
  for (;;) {
    entry.numbers = branches.combine();
    entry.open_moves = branches.open_moves();
    if (entry.open_moves == 0) return std::nullopt;
    if (!entry.numbers.below(limits) || must_stop()) return branches.best();
    entry.tried_moves |= only(branches.best());
    branches.update_best(visit_after(branches.best(), branches.limits_for_best(limits)));
  }
}

bool Prover::must_stop() {
  if (interrupted_ && !was_interrupted_ && nodes_ >= next_poll_) {
    next_poll_ = nodes_ + nodes_between_polls;
    was_interrupted_ = interrupted_(nodes_);
  }
  return was_interrupted_ || nodes_ >= node_limit_;
}

}  // namespace noughts::proof
