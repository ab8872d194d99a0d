#pragma once

#include "noughts/base/descriptor.hpp"
#include "noughts/bots/process/keeper/plan.hpp"

/// The user, the capabilities, the limits and the seccomp filter, which both kinds of sandbox set.
/// Each function throws if it fails.
namespace noughts::keeper {

/// Chooses a user, to whom all the files that root's keeper makes from now on belong. The keeper
/// keeps its capabilities.
uid_t make_files_as_new_user();

/// Takes on the plan's user, limits and settings, leaves the terminal, and gives up capabilities.
void drop_rights(const Plan& plan);

/// If the plan needs a broker, returns the descriptor from which that is to answer calls.
Descriptor load_filter(const Plan& plan);

}  // namespace noughts::keeper
