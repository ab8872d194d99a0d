#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace noughts {

/// The submissions that lie among the files `named`, whether named or not. A file or folder is one
/// if it defines one of `functions`. Without those, it is one if it has a whole game of the same
/// language as a named file, or the same move function. Their backups and other copies are listed
/// too. `is_a_class` if the user has said that each named file is a student's.
std::vector<std::filesystem::path> submissions_among(
    const std::vector<std::filesystem::path>& named, std::set<std::string> functions,
    bool is_a_class);

/// Those of the named files and folders that are only links into another of them, each with that
/// other.
std::map<std::string, std::string> links_to_classmates(const std::vector<std::string>& names);

}  // namespace noughts
