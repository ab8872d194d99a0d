#pragma once

#include "noughts/api/grade.hpp"

namespace noughts::cli {

void print(const api::GradeReport& report);

/// How many rows could not be graded, and why the first of them could not. Empty if there are none.
std::string ungraded_words(const api::GradeReport& report);

}  // namespace noughts::cli
