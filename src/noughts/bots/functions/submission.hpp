#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/result.hpp"

namespace noughts {

/// The source files in `folder`, at any depth, that define `function`, the likeliest first. Fails
/// unless there is a likeliest: one that is no test or build, and lies nearer the top than the
/// others.
Result<std::vector<std::filesystem::path>> files_defining(const std::filesystem::path& folder,
                                                          std::string_view function);

}  // namespace noughts
