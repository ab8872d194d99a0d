#pragma once

#include <span>

#include "noughts/game/symmetry.hpp"
#include "noughts/search/proof/reduce.hpp"

namespace noughts::proof {

/// Moves of which one succeeds if any move does. Requires that the mover cannot win at once.
Cells moves_worth_trying(const Contest& contest, const Survey& survey, const Pruning& pruning,
                         std::span<const Symmetry> symmetries);

/// Settles a reduced contest by a threat sequence or a pairing, if it finds one.
Verdict find_certificate(const Contest& contest, const Pruning& pruning);

}  // namespace noughts::proof
