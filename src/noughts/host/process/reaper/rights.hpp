#pragma once

#include "noughts/host/process/reaper/plan.hpp"
#include "noughts/os/descriptor.hpp"

/// The user, the capabilities, the limits and the seccomp filter, which both kinds of sandbox set.
/// Each function throws if it fails.
namespace noughts::reaper {

/// Chooses a user, to whom all the files that root's reaper makes from now on belong. The reaper
/// keeps its capabilities.
uid_t make_files_as_new_user();

/// Takes on the plan's user, limits and settings, leaves the terminal, and gives up capabilities.
void drop_rights(const Plan& plan);

/// If the plan needs a broker, returns the descriptor from which that is to answer calls.
Descriptor load_filter(const Plan& plan);

}  // namespace noughts::reaper
