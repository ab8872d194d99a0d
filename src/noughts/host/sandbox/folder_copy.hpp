#pragma once

#include <filesystem>
#include <set>
#include <vector>

namespace noughts {

/// What a sandboxed program gets of its own files. A copy is made at each start, so it is kept
/// small.
struct FolderCopy {
  /// Files, links, and those folders in which nothing is hidden.
  std::vector<std::filesystem::path> copied;
  /// Libraries, and what is too large to copy.
  std::vector<std::filesystem::path> read_only;
};

/// Chooses what to copy of `places`, leaving out `hidden` and names that start with a dot. The
/// folders that lead to `main_file` are always copied, and the file itself is left to the caller.
/// From a shared place, such as a home folder, only source files are taken. Throws a Failure if a
/// folder that leads to `main_file` cannot be read.
FolderCopy choose_copy(const std::vector<std::filesystem::path>& places,
                       const std::filesystem::path& main_file,
                       const std::set<std::filesystem::path>& hidden);

}  // namespace noughts
