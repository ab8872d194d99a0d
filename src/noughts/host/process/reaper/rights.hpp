#pragma once

#include "noughts/host/process/reaper/plan.hpp"
#include "noughts/os/descriptor.hpp"

/// The user, the capabilities, the limits and the seccomp filter, which both kinds of sandbox set.
/// Each function throws if it fails.
namespace noughts::reaper {

/// For a reaper that runs as root: chooses a random user id, and makes that the owner of all the
/// files that the reaper creates from now on. The reaper keeps its capabilities.
uid_t make_files_as_new_user();

/// Takes on the plan's user, limits and settings, leaves the terminal, and gives up capabilities.
void drop_rights(const SandboxPlan& plan);

/// Installs the plan's seccomp filter. If the plan needs a broker, returns the descriptor on which
/// the broker receives calls.
Descriptor load_filter(const SandboxPlan& plan);

}  // namespace noughts::reaper
