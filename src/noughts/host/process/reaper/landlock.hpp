#pragma once

#include "noughts/host/process/reaper/scratch.hpp"
#include "noughts/host/process/reaper/system.hpp"

/// The sandbox for machines that deny namespaces. Each function throws if it fails.
namespace noughts::reaper {

/// Landlock cannot mount the copy over its original, so this moves the program to the copy, and
/// adds the settings that lead it to a private /tmp.
void move_to_copy(Plan& plan, const Scratch& scratch);

/// The rules that open to the program only what the plan shows.
Descriptor make_ruleset(const Plan& plan, const Scratch& scratch);

/// Binds this process and all that it starts. Requires `drop_rights`.
void enforce(const Descriptor& ruleset);

}  // namespace noughts::reaper
