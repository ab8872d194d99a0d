#pragma once

#include <optional>
#include <string>

#include "noughts/api/check.hpp"

namespace noughts::cli {

/// All but the reason that it was not checked.
void print(const api::CheckReport& report);

/// Nothing is `not-checked`.
std::string styled_verdict(std::optional<Verdict> verdict);

}  // namespace noughts::cli
