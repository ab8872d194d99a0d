#pragma once

#include "noughts/api/tournament.hpp"

namespace noughts::cli {

void print(const api::TournamentReport& report);

}  // namespace noughts::cli
