#pragma once

#include "noughts/host/process/reaper/sandbox_folder.hpp"
#include "noughts/host/process/reaper/system.hpp"

/// The sandbox for machines that deny namespaces. Each function throws if it fails.
namespace noughts::reaper {

/// Landlock cannot mount the copy over its original, so this moves the program to the copy, and
/// adds the settings that lead it to a private /tmp.
void move_to_copy(SandboxPlan& plan, const SandboxFolder& scratch);

/// The rules that open to the program only what the plan shows.
Descriptor make_ruleset(const SandboxPlan& plan, const SandboxFolder& scratch);

/// Confines this process, and all that it starts, to the ruleset. `drop_rights` must come first.
void enforce(const Descriptor& ruleset);

}  // namespace noughts::reaper
