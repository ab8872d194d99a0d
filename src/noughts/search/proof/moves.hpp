#pragma once

#include <span>

#include "noughts/game/symmetry.hpp"
#include "noughts/search/proof/reduce.hpp"

namespace noughts::proof {

bool is_symmetric(const Node& node, const Symmetry& symmetry);

/// A subset of the moves that has a successful one if any exists. Requires that the mover cannot
/// win at once.
Cells moves_worth_trying(const Node& node, const CellWeights& weights, const Pruning& pruning,
                         std::span<const Symmetry> symmetries);

/// Settles a reduced node by a threat sequence or a pairing, if it finds one.
Winner settle_at_once(const Node& node, const Pruning& pruning);

}  // namespace noughts::proof
