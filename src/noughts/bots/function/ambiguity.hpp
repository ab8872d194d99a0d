#pragma once

#include <vector>

#include "noughts/bots/function/call_tester.hpp"
#include "noughts/bots/function/evidence.hpp"

namespace noughts {

/// Guards against a wrong call that still gives legal moves. A trained agent moves legally however
/// the marks are written, because it falls back on a default for a board that it does not know. So
/// if another of `calls` fits as well as `fit`, and the source does not rule it out, their moves
/// are compared. If those differ, this throws a Failure that names both, for the user to choose.
void refuse_if_ambiguous(const CallFit& fit, const std::vector<Call>& calls,
                         const Evidence& evidence, const Geometry& geometry, CallTester& tester);

}  // namespace noughts
