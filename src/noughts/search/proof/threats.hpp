#pragma once

#include "noughts/search/proof/node.hpp"

namespace noughts::proof {

/// Looks for a win of at most `moves` moves for the owner of `own`, who is to move, in which every
/// reply is forced. It may overlook one.
///
/// Returns no cells if it finds no win. Otherwise it returns the win's relevance zone: one more
/// mark for the rival on any other cell would leave the same moves winning. If `run` is not null,
/// it receives those moves, up to the double threat.
Cells find_threat_sequence(const Lines& own, const Lines& rival, Cells free, int moves,
                           std::vector<Cell>* run = nullptr);

}  // namespace noughts::proof
