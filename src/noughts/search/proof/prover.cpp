#include "noughts/search/proof/prover.hpp"

#include <utility>

#include "noughts/search/proof/branches.hpp"
#include "noughts/search/proof/moves.hpp"

namespace noughts::proof {
namespace {

constexpr ProofNumbers until_settled{.proof = ProofNumbers::infinite,
                                     .disproof = ProofNumbers::infinite};
constexpr ProofNumbers without_search{.proof = 0, .disproof = 0};
constexpr std::uint64_t nodes_between_polls = 4096;

std::uint32_t best_cell_weight(const Node& node, const CellWeights& weights) {
  std::uint32_t best = 0;
  for (const Cell cell : EachCell(node.free)) best = std::max(best, weights.attack[cell]);
  return best;
}

// Estimates the numbers after a move without making it. The attacker's mark doubles the weight of
// the lines through its cell, and the defender's removes that weight.
ProofNumbers guess_after(Cell cell, bool attacker_moves, const CellWeights& weights,
                         double best_cell) {
  const double gain = weights.attack[cell] + (weights.defence[cell] / 4.0);
  return ProofNumbers::guess(weights.potential + (attacker_moves ? gain : -gain), best_cell,
                             !attacker_moves);
}

// The cheaper a Maker-Breaker proof looks, the less it is worth looking for a win.
std::uint32_t least_proof_number(breaker::Cost cost) {
  const int doublings = 28 - (cost / breaker::nat);
  return doublings <= 0 ? 0 : 1U << std::min(doublings, 20);
}

}  // namespace

Prover::Prover(const Geometry& geometry, const Pruning& pruning,
               const breaker::BreakerSettings& settings, Interruption interrupted)
    : geometry_(geometry),
      lines_(lines_in_order(geometry)),
      symmetries_(Symmetry::all_of(geometry)),
      pruning_(pruning),
      settings_(settings),
      table_(settings.memory - (settings.memory / 4)),
      interrupted_(std::move(interrupted)) {
  settings_.memory /= 4;
}

void Prover::forget() {
  table_.clear();
  if (breaker_) breaker_->forget();
}

Winner Prover::decide(const Goal& goal) {
  const Node root = node_of(goal);
  return take_turns(root,
                    [&] {
                      Node node = root;
                      return Decision{visit(node, until_settled).winner()};
                    })
      .winner;
}

std::optional<int> Prover::distance(Goal goal) {
  for (goal.horizon = 1;; ++goal.horizon) {
    const Winner winner = decide(goal);
    if (winner == Winner::unknown) return std::nullopt;
    if (winner == Winner::attacker) return goal.horizon;
  }
}

Decision Prover::decide_with_move(const Node& node) {
  ++nodes_;
  // The root is not reduced, since that would play or discard the very moves that are asked for.
  if (node.attack.empty()) return {.winner = Winner::defender};
  const CellWeights weights = weights_of(node);
  Entry entry{.numbers = {},
              .open_moves = moves_worth_trying(node, weights, pruning_, symmetries_),
              .tried_moves = 0};
  return take_turns(node, [&] {
    const std::optional<Cell> move = expand(node, weights, until_settled, entry);
    return Decision{.winner = entry.numbers.winner(), .move = move};
  });
}

std::optional<Cell> Prover::recall_move(Node node) const {
  // `reduce` would make a forced move, so the move in the table would belong to a later position.
  if (winning_cells(node.waiter(), node.free) != 0) return std::nullopt;
  CellWeights weights;
  if (reduce(node, pruning_, weights) != Winner::unknown) return std::nullopt;
  const Entry* entry = table_.find(node.key());
  const Winner mover = node.attacker_moves ? Winner::attacker : Winner::defender;
  if (entry == nullptr || entry->numbers.winner() != mover || entry->open_moves == 0)
    return std::nullopt;
  return lowest(entry->open_moves);
}

breaker::Defence Prover::block(const Node& node, breaker::Cost limit, bool is_root) {
  if (!breaker_) breaker_.emplace(geometry_, settings_);
  return breaker_->defend({node.attack.cells() & ~node.free, node.free, node.attacker_moves}, limit,
                          [&](const auto& nodes_to_come) {
                            return (is_root && must_stop(nodes_to_come)) || must_pause();
                          });
}

// Either prover may be a thousand times the quicker, so they take turns of growing length.
// NOLINTBEGIN(misc-const-correctness): it misses every change that is made in this function
Decision Prover::take_turns(const Node& root, const std::function<Decision()>& search) {
  // The cost network was trained only on lines of five, and with shorter ones Maker nearly always
  // wins.
  if (!pruning_.maker_breaker || root.is_timed() || geometry_.line_length() < 5) return search();
  using breaker::nat;
  // The Maker-Breaker prover can estimate its own cost, and gives up at once if that is out of
  // reach. So when it does search, it gets the longer turn.
  constexpr std::uint64_t times_as_long = 32;
  constexpr breaker::Cost highest_cost = 21 * nat;
  constexpr breaker::Cost doubling = nat * 7 / 10;
  Decision answer;
  for (int turn = 0; answer.winner == Winner::unknown && !must_stop(); ++turn) {
    const std::uint64_t length = std::uint64_t{128} << std::min(turn, 40);
    const breaker::Cost in_reach = (9 * nat) + (turn * doubling);
    // Most questions are settled in the first turn, which therefore does not load the cost network.
    block_limit_ = turn == 0 ? breaker::proved : std::min(in_reach - (5 * nat), 12 * nat);
    turn_ends_ = nodes() + length;
    answer = search();
    if (answer.winner != Winner::unknown || must_stop()) break;
    turn_ends_ = nodes() + (length * times_as_long);
    const breaker::Defence defence = block(root, std::min(in_reach, highest_cost), true);
    if (!defence.is_proved()) continue;
    answer.winner = Winner::defender;
    answer.move =
        defence.step.reply != certificate::pass ? std::optional(defence.step.reply) : std::nullopt;
  }
  block_limit_ = breaker::proved;
  turn_ends_ = std::numeric_limits<std::uint64_t>::max();
  return answer;
}
// NOLINTEND(misc-const-correctness)

// Returns the Maker-Breaker prover's cost for the node, or `hopeless` if that prover is not asked.
breaker::Cost Prover::try_to_block(const Node& node) {
  if (block_limit_ == breaker::proved || !node.attacker_moves) return breaker::hopeless;
  return block(node, block_limit_).cost;
}

// Searches until the node is settled, one of its numbers reaches its limit, or it must stop.
ProofNumbers Prover::visit(Node& node, ProofNumbers limits) {
  const std::uint64_t start = nodes();
  ++nodes_;
  CellWeights weights;
  if (const Winner winner = reduce(node, pruning_, weights); winner != Winner::unknown) {
    return ProofNumbers::of(winner);
  }
  const TableKey key = node.key();
  const Entry* known = table_.find(key);
  Entry entry = known != nullptr ? *known : Entry{};
  if (known == nullptr) {
    if (const Winner winner = settle_at_once(node, pruning_); winner != Winner::unknown) {
      return ProofNumbers::of(winner);
    }
    entry.numbers = ProofNumbers::guess(weights.potential, best_cell_weight(node, weights),
                                        node.attacker_moves);
  }
  if (!entry.numbers.below(limits)) return entry.numbers;
  if (const breaker::Cost cost = try_to_block(node); cost == breaker::proved) {
    entry.numbers = ProofNumbers::of(Winner::defender);
  } else {
    if (known == nullptr)
      entry.open_moves = moves_worth_trying(node, weights, pruning_, symmetries_);
    const std::uint32_t least = least_proof_number(cost);
    if (least < limits.proof) expand(node, weights, limits, entry);
    if (entry.numbers.winner() == Winner::unknown)
      entry.numbers.proof = std::max(entry.numbers.proof, least);
  }
  table_.store(key, entry, nodes() - start);
  return entry.numbers;
}

// Brings `entry` up to date, and returns the most promising move unless all are refuted.
std::optional<Cell> Prover::expand(const Node& node, const CellWeights& weights,
                                   ProofNumbers limits, Entry& entry) {
  const auto visit_after = [&](Cell cell, ProofNumbers child_limits) {
    Node child = node;
    child.play(cell);
    return visit(child, child_limits);
  };
  Branches branches(node.attacker_moves);
  const double best_cell = best_cell_weight(node, weights);
  for (const Cell cell : EachCell(entry.open_moves)) {
    // Most moves are never needed, so none is made until it is the most promising.
    branches.add(cell, contains(entry.tried_moves, cell)
                           ? visit_after(cell, without_search)
                           : guess_after(cell, node.attacker_moves, weights, best_cell));
  }
  for (;;) {
    entry.numbers = branches.combine();
    entry.open_moves = branches.open_moves();
    if (entry.open_moves == 0) return std::nullopt;
    if (entry.numbers.winner() != Winner::unknown) entry.open_moves = only(branches.best());
    if (!entry.numbers.below(limits) || must_pause()) return branches.best();
    entry.tried_moves |= only(branches.best());
    branches.update_best(visit_after(branches.best(), branches.limits_for_best(limits)));
  }
}

bool Prover::must_stop(const std::function<double()>& nodes_to_come) {
  if (interrupted_ && !was_interrupted_ && nodes() >= next_poll_) {
    next_poll_ = nodes() + nodes_between_polls;
    was_interrupted_ = interrupted_(nodes(), nodes_to_come);
  }
  return was_interrupted_ || nodes() >= node_limit_;
}

}  // namespace noughts::proof
