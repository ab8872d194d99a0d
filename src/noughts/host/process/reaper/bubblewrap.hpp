#pragma once

#include "noughts/host/process/reaper/scratch.hpp"
#include "noughts/host/process/reaper/system.hpp"

namespace noughts::reaper {

/// The command that builds the plan's namespaces, and runs `command` as process 1 in them. It has
/// only options that bubblewrap 0.6 knows.
Words under_bubblewrap(const Plan& plan, const Scratch& scratch, const Words& command);

}  // namespace noughts::reaper
