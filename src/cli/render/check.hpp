#pragma once

#include <vector>

#include "noughts/api/check.hpp"

namespace noughts::cli {

void print(const api::CheckReport& report);

/// A row each, and then the cause of each fault.
void print_summary(const std::vector<api::CheckReport>& reports);

}  // namespace noughts::cli
