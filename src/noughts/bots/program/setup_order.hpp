#pragma once

#include <vector>

#include "noughts/bots/program/program.hpp"

/// How a program's own menus order its setups.
namespace noughts {

/// How plainly a program ranks one setup below another.
enum class Ranking : std::uint8_t { none, assumed, stated };

Ranking ranking_below(const ProgramSetup& low, const ProgramSetup& high);

/// Whether it is ranked below another of them.
bool is_outranked(const ProgramSetup& setup, const std::vector<ProgramSetup>& all);

/// Whether two setups differ only in answers that cannot change how the computer plays.
bool choose_alike(const ProgramSetup& one, const ProgramSetup& another);

}  // namespace noughts
