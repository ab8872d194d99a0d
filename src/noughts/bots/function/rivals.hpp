#pragma once

#include <vector>

#include "noughts/bots/function/evidence.hpp"
#include "noughts/bots/function/probe.hpp"

namespace noughts {

/// A trained agent gives legal moves however the marks are written, and falls back on a default
/// where it does not know the board. So if another of `calls` fits as well as `fit`, and the source
/// does not rule it out, the two are compared. Throws a Failure that names them if they differ.
void refuse_if_ambiguous(const Fit& fit, const std::vector<Call>& calls, const Evidence& evidence,
                         const Geometry& geometry, Prober& prober);

}  // namespace noughts
