#pragma once

#include "noughts/host/process/reaper/sandbox_folder.hpp"
#include "noughts/host/process/reaper/system.hpp"

namespace noughts::reaper {

/// The command that builds the plan's namespaces, and runs `command` as process 1 in them. It has
/// only options that bubblewrap 0.6 knows.
Strings under_bubblewrap(const SandboxPlan& plan, const SandboxFolder& scratch,
                         const Strings& command);

}  // namespace noughts::reaper
