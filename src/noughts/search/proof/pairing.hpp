#pragma once

#include "noughts/search/proof/node.hpp"

namespace noughts::proof {

/// Whether it found disjoint pairs of `free` cells such that every line holds a pair. The defender
/// then answers each cell with its partner. It may overlook a pairing, but never imagines one.
bool has_pairing(const Lines& lines, Cells free);

}  // namespace noughts::proof
