#pragma once

#include <optional>

#include "noughts/bots/console/calibration.hpp"
#include "noughts/bots/program/program.hpp"
#include "noughts/host/pty/built.hpp"

namespace noughts::console {

/// Runs it, and learns its setups. Nothing if it ends without asking for input. Throws a Failure
/// if it has no computer player, or none could be learnt.
std::optional<WholeProgram> learn_program(const Built& built, const Hints& hints,
                                          const TimeBudget& budget, std::uint64_t seed);

}  // namespace noughts::console
