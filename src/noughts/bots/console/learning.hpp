#pragma once

#include <optional>

#include "noughts/bots/console/built.hpp"
#include "noughts/bots/console/dialogue/lesson.hpp"
#include "noughts/bots/whole/program.hpp"

namespace noughts::console {

/// Runs it, and learns its setups. Nothing if it ends without asking for input. Throws a Failure
/// if it has no computer player, or none could be learnt.
std::optional<WholeProgram> learn_program(const Built& built, const Hints& hints,
                                          const Allowance& allowance, std::uint64_t seed);

}  // namespace noughts::console
