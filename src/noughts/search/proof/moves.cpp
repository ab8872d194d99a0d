#include "noughts/search/proof/moves.hpp"

#include "noughts/search/proof/pairing.hpp"
#include "noughts/search/proof/threats.hpp"

namespace noughts::proof {
namespace {

// Supposing that it were that side's move.
Cells threat_sequence_of(const Node& node, bool attacker) {
  return attacker ? find_threat_sequence(node.attack, node.defence, node.free, node.horizon)
                  : find_threat_sequence(node.defence, node.attack, node.free, no_horizon);
}

Cells undominated_cells(const Node& node, const Weights& weights) {
  Cells cells = node.free;
  // Only a cell that is still in the set may oust another, so one of any twins stays.
  for (const Cell cell : EachCell(node.free)) {
    if ((weights.companions[cell] & cells) != only(cell)) cells &= ~only(cell);
  }
  return cells;
}

bool keeps(const Symmetry& symmetry, Cells cells) {
  while (cells != 0) {
    // A whole orbit at a time, which lets the usual failure show at the first cell.
    const Cell first = lowest(cells);
    for (Cell cell = symmetry.map_cell(first); cell != first; cell = symmetry.map_cell(cell)) {
      if (!contains(cells, cell)) return false;
      cells &= ~only(cell);
    }
    cells &= ~only(first);
  }
  return true;
}

Cells without_mirror_images(Cells moves, const Node& node, std::span<const Symmetry> symmetries) {
  const Key key = node.key();
  for (const Symmetry& symmetry : symmetries.subspan(1)) {
    if (!keeps(symmetry, key.attack & ~node.free) || !keeps(symmetry, key.defence & ~node.free) ||
        !keeps(symmetry, node.free)) {
      continue;
    }
    for (const Cell cell : EachCell(moves)) {
      const Cell image = symmetry.map_cell(cell);
      if (image < cell && contains(moves, image)) moves &= ~only(cell);
    }
  }
  return moves;
}

}  // namespace

Cells moves_worth_trying(const Node& node, const Weights& weights, const Pruning& pruning,
                         std::span<const Symmetry> symmetries) {
  Cells moves = pruning.domination ? undominated_cells(node, weights) : node.free;
  if (pruning.relevance_zones) {
    const Cells zone = threat_sequence_of(node, !node.attacker_moves);
    if (zone != 0) moves &= zone;
  }
  return pruning.symmetry ? without_mirror_images(moves, node, symmetries) : moves;
}

Winner find_certificate(const Node& node, const Pruning& pruning) {
  if (pruning.threat_sequences && threat_sequence_of(node, node.attacker_moves) != 0) {
    return node.attacker_moves ? Winner::attacker : Winner::defender;
  }
  // A pairing would serve on the defender's move too, but is then seldom there to be found.
  if (pruning.pairing && node.attacker_moves && has_pairing(node.attack, node.free)) {
    return Winner::defender;
  }
  return Winner::unknown;
}

}  // namespace noughts::proof
