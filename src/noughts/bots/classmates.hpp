#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace noughts {

/// The submissions that lie among the files `named`, whether named or not. A file or folder is one
/// if it defines one of `functions`. Without those, it is one if it has a whole game of the same
/// language as a named file, or the same move function.
std::vector<std::filesystem::path> submissions_among(
    const std::vector<std::filesystem::path>& named, const std::set<std::string>& functions);

}  // namespace noughts
