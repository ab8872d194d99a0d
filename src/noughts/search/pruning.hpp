#pragma once

namespace noughts {

/// The ideas that shorten a proof. None changes a value; docs/internals/solver-method.md says why.
struct Pruning {
  /// Block a lone threat without branching, and give up against two.
  bool forced_replies = true;
  /// Look for a win by unbroken threats.
  bool threat_sequences = true;
  /// Against such a win, try only the moves that could disturb it.
  bool relevance_zones = true;
  /// Drop a line that needs all the cells that another needs, and a move that another dominates.
  bool domination = true;
  /// Pair off two cells that lie in just the same lines.
  bool partial_pairing = true;
  /// Stop when the attacker's lines are so few and so far from complete that, by the
  /// Erdos-Selfridge theorem, the defender can block them all.
  bool potential = true;
  /// Look for disjoint pairs of cells, one in each of the attacker's lines. The defender then
  /// blocks them all by answering each cell with its partner.
  bool pairing = true;
  /// Try one of each set of mirror-image moves.
  bool symmetry = true;
  /// The second player cannot win from the empty board.
  bool strategy_stealing = true;
  /// Where lines are long, a second prover that shows that the defender can block them all.
  bool maker_breaker = true;
};

}  // namespace noughts
