#include "noughts/search/proof/reduce.hpp"

#include "noughts/search/hot.hpp"

namespace noughts::proof {
namespace {

std::uint32_t weight_of(Cells needs) { return full_weight >> std::min(count(needs), 16); }

std::uint32_t potential_of(const Node& node) {
  std::uint32_t potential = 0;
  for (const Cells line : node.attack) potential += weight_of(line & node.free);
  return potential;
}

void add_lines(const Lines& lines, Cells free, std::array<std::uint32_t, max_cells>& weights,
               std::array<Cells, max_cells>& companions) {
  for (const Cells line : lines) {
    const Cells needs = line & free;
    const std::uint32_t weight = weight_of(needs);
    for (const Cell cell : EachCell(needs)) {
      weights[cell] += weight;
      companions[cell] &= needs;
    }
  }
}

void weigh_cells(const Node& node, CellWeights& weights) {
  for (const Cell cell : EachCell(node.free)) {
    weights.attack[cell] = 0;
    weights.defence[cell] = 0;
    weights.companions[cell] = node.free;
  }
  add_lines(node.attack, node.free, weights.attack, weights.companions);
  add_lines(node.defence, node.free, weights.defence, weights.companions);
}

Winner make_forced_moves(Node& node, const Pruning& pruning) {
  for (;;) {
    if (node.attack.empty()) return Winner::defender;
    if (winning_cells(node.mover(), node.free) != 0) {
      return node.attacker_moves ? Winner::attacker : Winner::defender;
    }
    const Cells threats = winning_cells(node.waiter(), node.free);
    if (threats == 0 || !pruning.forced_replies) return Winner::unknown;
    if (several(threats)) {
      return node.attacker_moves ? Winner::defender : Winner::attacker;
    }
    node.play(lowest(threats));
  }
}

// Cells that have a twin: another cell in exactly the same lines.
Cells twin_cells(const Node& node, const CellWeights& weights) {
  Cells twins = 0;
  for (const Cell cell : EachCell(node.free)) {
    for (const Cell companion : EachCell(weights.companions[cell] & ~only(cell))) {
      twins |= weights.companions[companion] & only(cell);
    }
  }
  return twins;
}

// Drops the lines through twin cells, and returns whether there were any. A move on a twin can
// delay a win, so a node with a horizon keeps them.
bool pair_off_twins(Node& node, const CellWeights& weights) {
  const Cells twins = node.is_timed() ? 0 : twin_cells(node, weights);
  if (twins == 0) return false;
  node.attack.drop_through(twins);
  node.defence.drop_through(twins);
  return true;
}

}  // namespace

NOUGHTS_HOT Winner reduce(Node& node, const Pruning& pruning, CellWeights& weights) {
  do {
    const Winner winner = make_forced_moves(node, pruning);
    if (winner != Winner::unknown) return winner;
    if (pruning.domination) {
      node.attack.drop_dominated(node.free);
      node.defence.drop_dominated(node.free);
    }
    node.free &= node.attack.cells() | node.defence.cells();
    weights.potential = potential_of(node);
    const std::uint32_t safe_below = node.attacker_moves ? full_weight / 2 : full_weight;
    if (pruning.potential && weights.potential < safe_below) return Winner::defender;
    weigh_cells(node, weights);
  } while (pruning.partial_pairing && pair_off_twins(node, weights));
  return Winner::unknown;
}

Winner simplify(Node& node, Pairs& pairs) {
  for (;;) {
    if (node.attack.empty()) return Winner::defender;
    node.attack.drop_dominated(node.free);
    node.defence.drop_dominated(node.free);
    node.free &= node.attack.cells() | node.defence.cells();
    const CellWeights weights = weights_of(node);
    const Cells twins = twin_cells(node, weights);
    if (twins == 0) return Winner::unknown;
    for (Cells rest = twins; rest != 0;) {
      const Cell first = lowest(rest);
      Cells alike = 0;
      for (const Cell cell : EachCell(rest))
        alike |= weights.companions[cell] == weights.companions[first] ? only(cell) : 0;
      pairs.add(lowest_two(alike));
      rest &= ~alike;
    }
    pair_off_twins(node, weights);
  }
}

CellWeights weights_of(const Node& node) {
  CellWeights weights;
  weights.potential = potential_of(node);
  weigh_cells(node, weights);
  return weights;
}

}  // namespace noughts::proof
