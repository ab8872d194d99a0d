#include "noughts/search/proof/certifier.hpp"

#include "noughts/base/failure.hpp"
#include "noughts/search/proof/moves.hpp"
#include "noughts/search/proof/threats.hpp"

namespace noughts::proof {
namespace {

// A Maker-Breaker proof that costs less is shorter than one that follows the other prover.
constexpr breaker::Cost cheap = 5 * breaker::nat;

}  // namespace

certificate::Step Certifier::certify(const Goal& goal, Winner winner) {
  attacks_ = winner == Winner::attacker;
  const Node node = prover_.node_of(goal);
  return (node.attacker_moves == attacks_ ? prove_move(node) : prove_wait(node)).step;
}

// Looks for a win by threats for the owner, as if it were the owner's move.
std::optional<Certifier::Proof> Certifier::find_run(const Node& node) const {
  Proof proof{.step = {.is_run = true}};
  const Cells wins = winning_cells(own(node), node.free);
  if (wins != 0) {
    proof.zone = several(wins) ? 0 : wins;
    return proof;
  }
  proof.zone =
      find_threat_sequence(own(node), rivals(node), node.free, no_horizon, &proof.step.run);
  return proof.zone != 0 ? std::optional(proof) : std::nullopt;
}

std::optional<Certifier::Proof> Certifier::find_block(const Node& node, breaker::Cost limit) {
  if (attacks_) return std::nullopt;
  breaker::Defence defence = prover_.block(node, limit);
  return defence.is_proved() ? std::optional(Proof{std::move(defence.step), defence.zone})
                             : std::nullopt;
}

// Proves a node in which the owner is to move.
Certifier::Proof Certifier::prove_move(const Node& node) {
  if (std::optional run = find_run(node)) return std::move(*run);
  const Cells threats = winning_cells(rivals(node), node.free);
  std::optional move = threats != 0 ? lowest(threats) : prover_.recall_move(node);
  if (std::optional block = find_block(node, move ? breaker::proved : cheap))
    return std::move(*block);
  if (!move) {
    const Decision answer = prover_.decide_with_move(node);
    if (answer.winner == Winner::unknown) throw Failure(interruption());
    if ((answer.winner == Winner::attacker) != attacks_)
      throw std::logic_error("the solver contradicts itself");
    move = answer.move.value_or(lowest(node.free));
  }
  Node next = node;
  next.play(*move);
  Proof proof = prove_wait(next);
  proof.step.reply = *move;
  proof.zone |= only(*move);
  return proof;
}

// Proves a node in which the rival is to move.
Certifier::Proof Certifier::prove_wait(Node node) {
  Pairs pairs;
  const bool is_settled = simplify(node, pairs) != Winner::unknown;
  Proof proof;
  if (const std::uint32_t* number = written_.find(node.key()); number != nullptr && !is_settled) {
    proof = {.step = {.child = {*number}}, .zone = node.free};
  } else if (std::optional block = is_settled ? Proof{} : find_block(node, cheap)) {
    proof = std::move(*block);
  } else {
    proof = {.step = {.child = {write(node)}}, .zone = node.free};
  }
  proof.step.pairs.insert(proof.step.pairs.end(), pairs.all().begin(), pairs.all().end());
  proof.zone |= pairs.cells();
  return proof;
}

// Answers each of the rival's moves, writes the node and returns its number. Requires a simplified
// node with the rival to move.
std::uint32_t Certifier::write(const Node& node) {
  if (prover_.must_stop()) throw Failure(interruption());
  const CellWeights weights = weights_of(node);
  Cells open = undominated_cells(node.free, weights.companions);
  std::vector<Cells> needs;
  for (const Cells line : rivals(node)) needs.push_back(line & node.free);
  std::vector<certificate::Step> steps;
  const auto add = [&](const Proof& proof, Cells moves) {
    const certificate::Step& step = proof.step;
    if (!step.is_run) {
      moves = reach_of(needs, step.reply == certificate::pass ? 0 : only(step.reply), step.pairs,
                       node.free & ~proof.zone, 0)
                  .answered;
    }
    if ((open & moves) != 0) steps.push_back(step);
    open &= ~moves;
  };
  if (const std::optional run = find_run(node)) add(*run, ~run->zone);
  std::vector<std::uint8_t> mirrors;
  for (std::size_t symmetry = 1; symmetry < symmetries_.size(); ++symmetry) {
    if (is_symmetric(node, symmetries_[symmetry])) mirrors.push_back(symmetry);
  }
  while (open != 0) {
    // The answer to a strong move tends to serve against weak ones too.
    Cell move = lowest(open);
    const auto& strength = attacks_ ? weights.defence : weights.attack;
    for (const Cell cell : EachCell(open)) move = strength[cell] > strength[move] ? cell : move;
    Node next = node;
    next.play(move);
    const Proof proof = prove_move(next);
    add(proof, only(move));
    for (const std::uint8_t symmetry : mirrors)
      add(mirrored(proof, symmetry), only(symmetries_[symmetry].map_cell(move)));
  }
  const std::uint32_t number =
      writer_.add({.claim = attacks_ ? certificate::Claim::win : certificate::Claim::hold,
                   .free = node.free,
                   .rival = rivals(node).cells() & ~node.free,
                   .own = own(node).cells() & ~node.free},
                  steps);
  written_.store(node.key(), number, std::uint64_t{1} << (count(node.free) / 2));
  return number;
}
// NOLINTEND(misc-const-correctness)

Certifier::Proof Certifier::mirrored(Proof proof, std::uint8_t symmetry) const {
  const Symmetry& mirror = symmetries_[symmetry];
  certificate::Step& step = proof.step;
  if (step.reply != certificate::pass) step.reply = mirror.map_cell(step.reply);
  for (Cells& pair : step.pairs) pair = mirror.map_cells(pair);
  for (Cell& cell : step.run) cell = mirror.map_cell(cell);
  step.child.symmetry = Symmetry::compose(step.child.symmetry, symmetry);
  proof.zone = mirror.map_cells(proof.zone);
  return proof;
}

}  // namespace noughts::proof
