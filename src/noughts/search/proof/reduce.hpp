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

/// Makes forced moves and removes what cannot matter, which leaves the answer as it was. Unless
/// that settles it, the node is left with a live line through every free cell, no line for the
/// mover to complete, and its `weights`.
Winner reduce(Node& node, const Pruning& pruning, CellWeights& weights);

/// The part of that which makes no move and needs no bound, so that a certificate can follow it. It
/// adds the twins that it has paired off to `pairs`. Requires no horizon.
Winner simplify(Node& node, Pairs& pairs);

/// Of a node as it stands.
CellWeights weights_of(const Node& node);

}  // namespace noughts::proof
