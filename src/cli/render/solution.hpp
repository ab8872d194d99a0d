#pragma once

#include "noughts/api/solve.hpp"

namespace noughts::cli {

void print(const api::SolveReport& report);

}  // namespace noughts::cli
