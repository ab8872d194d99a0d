#pragma once

#include <functional>

#include "noughts/host/process/reaper/plan.hpp"

namespace noughts {

/// Finds the kind of sandbox that works here: the first for which `try_out` throws no Failure. The
/// plan that is returned says only whether bubblewrap or Landlock is used, and as what user.
/// NOUGHTS_SANDBOX may name the only kind to try. If none works, this throws a Failure that gives
/// the cause and the cure for each.
reaper::SandboxPlan find_sandbox_kind(
    const std::function<void(const reaper::SandboxPlan&)>& try_out);

}  // namespace noughts
