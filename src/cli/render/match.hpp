#pragma once

#include "noughts/api/match.hpp"

namespace noughts::cli {

void print(const api::MatchReport& report);

}  // namespace noughts::cli
