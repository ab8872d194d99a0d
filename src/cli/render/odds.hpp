#pragma once

#include "noughts/api/odds.hpp"

namespace noughts::cli {

void print(const api::OddsReport& report);

}  // namespace noughts::cli
