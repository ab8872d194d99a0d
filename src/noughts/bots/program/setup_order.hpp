#pragma once

#include <vector>

#include "noughts/bots/program/program.hpp"

/// Compares setups by what the program's own menus say of them. How well they play has no part in
/// it, or a `Hard` level that loses would be excused as the easy one.
namespace noughts {

/// Whether a program ranks one setup below another: not at all, by something that we assume, such
/// as the order of a list, or in plain words, such as `easy` and `hard`.
enum class Ranking : std::uint8_t { none, assumed, stated };

Ranking ranking_below(const ProgramSetup& low, const ProgramSetup& high);

/// Whether some setup of `all` is ranked above `setup` on one scale, and below it on none.
bool is_outranked(const ProgramSetup& setup, const std::vector<ProgramSetup>& all);

/// Whether two setups differ only in answers that cannot change how the computer plays.
bool choose_alike(const ProgramSetup& one, const ProgramSetup& another);

}  // namespace noughts
