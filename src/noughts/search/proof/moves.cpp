#include "noughts/search/proof/moves.hpp"

#include "noughts/search/hot.hpp"
#include "noughts/search/pairing.hpp"
#include "noughts/search/proof/threats.hpp"

namespace noughts::proof {
namespace {

// The zone of a win by threats for the attacker or the defender, as if it were that side's move.
Cells threat_sequence_of(const Node& node, bool attacker) {
  return attacker ? find_threat_sequence(node.attack, node.defence, node.free, node.horizon)
                  : find_threat_sequence(node.defence, node.attack, node.free, no_horizon);
}

NOUGHTS_HOT bool has_pairing(const Lines& lines, Cells free) {
  std::array<Cells, max_lines> needs;
  std::size_t size = 0;
  for (const Cells line : lines) needs[size++] = line & free;
  Pairing pairing({needs.data(), size});
  if (!pairing.may_succeed()) return false;
  constexpr int most_repairable_shortfall = 8;
  pairing.match(most_repairable_shortfall);
  if (pairing.shortfall() <= most_repairable_shortfall) pairing.regroup();
  return pairing.shortfall() == 0;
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
  for (const Symmetry& symmetry : symmetries.subspan(1)) {
    if (!is_symmetric(node, symmetry)) continue;
    for (const Cell cell : EachCell(moves)) {
      const Cell image = symmetry.map_cell(cell);
      if (image < cell && contains(moves, image)) moves &= ~only(cell);
    }
  }
  return moves;
}

}  // namespace

bool is_symmetric(const Node& node, const Symmetry& symmetry) {
  return keeps(symmetry, node.free) && keeps(symmetry, node.attack.cells() & ~node.free) &&
         keeps(symmetry, node.defence.cells() & ~node.free);
}

Cells moves_worth_trying(const Node& node, const CellWeights& weights, const Pruning& pruning,
                         std::span<const Symmetry> symmetries) {
  Cells moves = pruning.domination ? undominated_cells(node.free, weights.companions) : node.free;
  if (pruning.relevance_zones) {
    const Cells zone = threat_sequence_of(node, !node.attacker_moves);
    if (zone != 0) moves &= zone;
  }
  return pruning.symmetry ? without_mirror_images(moves, node, symmetries) : moves;
}

Winner settle_at_once(const Node& node, const Pruning& pruning) {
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
