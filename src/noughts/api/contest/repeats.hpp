#pragma once

#include <string>

#include "noughts/api/match.hpp"
#include "noughts/api/tournament.hpp"

namespace noughts::api {

/// A warning if so few of the games differ that the results say little. Otherwise empty.
std::string warning_of_repeats(const MatchReport& report);
std::string warning_of_repeats(const TournamentReport& report);

}  // namespace noughts::api
