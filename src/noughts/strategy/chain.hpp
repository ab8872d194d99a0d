#pragma once

#include <string_view>

#include "noughts/strategy/policy.hpp"

namespace noughts {

/// The policy written as `win,block@44%,centre`. The first rule that applies moves, and `random`
/// when none does. `RULE@P%` is heeded with that chance and otherwise skipped.
Result<SharedPolicy> make_chain(std::string_view text, const Geometry& geometry = {});

}  // namespace noughts
