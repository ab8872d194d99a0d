#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/result.hpp"

namespace noughts {

/// The file itself if it is a source file, or those among the first thousand entries below a
/// folder.
std::vector<std::filesystem::path> some_sources_in(const std::filesystem::path& place);

/// `full_name` is a function's, or `Class.method`.
bool defines_function(const std::filesystem::path& file, std::string_view full_name);

/// The source files in `folder`, at any depth, that define `function`, the likeliest first. Fails
/// unless there is a likeliest: one that is no test or build, and lies nearer the top than the
/// others.
Result<std::vector<std::filesystem::path>> files_defining(const std::filesystem::path& folder,
                                                          std::string_view function);

/// The few functions in a file or folder whose names say that they choose the computer's move,
/// each with its file, the likeliest first.
std::vector<std::pair<std::filesystem::path, std::string>> move_functions_in(
    const std::filesystem::path& place);

}  // namespace noughts
