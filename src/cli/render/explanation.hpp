#pragma once

#include "noughts/api/explain.hpp"

namespace noughts::cli {

/// One screen.
void print(const api::ExplainReport& report);

/// One line.
void print_briefly(const api::ExplainReport& report);

}  // namespace noughts::cli
