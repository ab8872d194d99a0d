#include "noughts/search/proof/moves.hpp"

#include "noughts/search/proof/pairing.hpp"
#include "noughts/search/proof/threats.hpp"

namespace noughts::proof {
namespace {

// Supposing that it were that side's move.
Cells threat_sequence_of(const Contest& contest, bool attacker) {
  return attacker
             ? find_threat_sequence(contest.attack, contest.defence, contest.free, contest.horizon)
             : find_threat_sequence(contest.defence, contest.attack, contest.free, no_horizon);
}

Cells undominated_cells(const Contest& contest, const Survey& survey) {
  Cells cells = contest.free;
  // Only a cell that is still in the set may oust another, so one of any twins stays.
  for (const Cell cell : EachCell(contest.free)) {
    if ((survey.companions[cell] & cells) != only(cell)) cells &= ~only(cell);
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

Cells without_mirror_images(Cells moves, const Contest& contest,
                            std::span<const Symmetry> symmetries) {
  const Key key = contest.key();
  for (const Symmetry& symmetry : symmetries.subspan(1)) {
    if (!keeps(symmetry, key.attack & ~contest.free) ||
        !keeps(symmetry, key.defence & ~contest.free) || !keeps(symmetry, contest.free)) {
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

Cells moves_worth_trying(const Contest& contest, const Survey& survey, const Pruning& pruning,
                         std::span<const Symmetry> symmetries) {
  Cells moves = pruning.domination ? undominated_cells(contest, survey) : contest.free;
  if (pruning.relevance_zones) {
    const Cells zone = threat_sequence_of(contest, !contest.attacker_moves);
    if (zone != 0) moves &= zone;
  }
  return pruning.symmetry ? without_mirror_images(moves, contest, symmetries) : moves;
}

Verdict find_certificate(const Contest& contest, const Pruning& pruning) {
  if (pruning.threat_sequences && threat_sequence_of(contest, contest.attacker_moves) != 0) {
    return contest.attacker_moves ? Verdict::attacker_wins : Verdict::defender_holds;
  }
  // A pairing would serve on the defender's move too, but is then seldom there to be found.
  if (pruning.pairing && contest.attacker_moves && has_pairing(contest.attack, contest.free)) {
    return Verdict::defender_holds;
  }
  return Verdict::open;
}

}  // namespace noughts::proof
