#pragma once

#include <string>

#include "noughts/host/process/reaper/plan.hpp"

namespace noughts {

/// The seccomp program for a sandbox of this plan, as `SandboxPlan::filter` holds it. Throws a
/// Failure if it cannot be made.
std::string call_filter_for(const reaper::SandboxPlan& plan);

}  // namespace noughts
