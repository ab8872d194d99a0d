#pragma once

#include <string>

#include "noughts/api/match.hpp"
#include "noughts/api/tournament.hpp"

namespace noughts::api {

/// Empty unless so few games differ that the results say little.
std::string warning_of_repeats(const MatchReport& report);
std::string warning_of_repeats(const TournamentReport& report);

}  // namespace noughts::api
