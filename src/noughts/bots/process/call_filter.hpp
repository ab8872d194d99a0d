#pragma once

#include <string>

#include "noughts/bots/process/keeper/plan.hpp"

namespace noughts {

/// The seccomp program for a sandbox of this plan, as `Plan::filter` holds it. Throws a Failure if
/// it cannot be made.
std::string call_filter_for(const keeper::Plan& plan);

}  // namespace noughts
