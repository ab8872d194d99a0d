#pragma once

#include <array>
#include <cstdint>

#include "noughts/search/pairing.hpp"
#include "noughts/search/proof/node.hpp"
#include "noughts/search/proof/numbers.hpp"
#include "noughts/search/pruning.hpp"

namespace noughts::proof {

/// How the live lines lie over the free cells. The arrays mean nothing at other cells.
struct CellWeights {
  /// The weight of all the attacker's lines.
  std::uint32_t potential;
  /// The weight of the attacker's lines through each cell, and of the defender's.
  std::array<std::uint32_t, max_cells> attack;
  std::array<std::uint32_t, max_cells> defence;
  /// The free cells that are in every line through this one, itself included.
  std::array<Cells, max_cells> companions;
};

/// Makes forced moves and removes lines and cells that cannot matter, none of which changes the
/// winner. Returns the winner if that settles the node. Otherwise it sets `weights`, every free
/// cell lies in a live line, and the mover has no line to complete.
Winner reduce(Node& node, const Pruning& pruning, CellWeights& weights);

/// The part of `reduce` that a certificate can express: it makes no move and uses no bound on the
/// potential. It adds the twin cells that it has paired off to `pairs`. Requires a node with no
/// horizon.
Winner simplify(Node& node, Pairs& pairs);

/// The weights of a node, without reducing it.
CellWeights weights_of(const Node& node);

}  // namespace noughts::proof
