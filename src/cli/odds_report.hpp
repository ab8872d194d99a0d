#pragma once

#include <string>

#include "cli/json.hpp"
#include "noughts/analysis/odds.hpp"

namespace noughts::cli {

/// `x_wins`, `o_wins` and `draws`, each a fraction in a string.
Json to_json(const Odds& odds);

std::string percent(const Fraction& chance);

/// `23/24`, or nothing if it is too long to be of use beside a percentage.
std::string short_fraction(const Fraction& chance);

}  // namespace noughts::cli
