#pragma once

#include <functional>

#include "noughts/host/process/reaper/plan.hpp"

namespace noughts {

/// The first kind of sandbox for which `try_out` throws no Failure: a plan that says no more than
/// whether bubblewrap or Landlock is used, and as what user. NOUGHTS_SANDBOX may name the only one
/// to try. If none works, this throws a Failure that gives the cause and the cure for each.
reaper::Plan find_sandbox_kind(const std::function<void(const reaper::Plan&)>& try_out);

}  // namespace noughts
