#pragma once

#include <filesystem>
#include <set>
#include <vector>

namespace noughts {

/// What a sandboxed program gets of its own files. A copy is made at each start, so it is kept
/// small.
struct FolderCopy {
  /// Files, links, and the folders of which nothing is hidden.
  std::vector<std::filesystem::path> copied;
  /// Libraries, and what is too large to copy.
  std::vector<std::filesystem::path> read_only;
};

/// Takes these files and folders, but for `hidden` and the names that start with a dot. The way to
/// `main_file` is always copied, and the file itself is left to the caller. Of a shared place only
/// the source files are taken. Throws a Failure if a folder on that way cannot be read.
FolderCopy choose_copy(const std::vector<std::filesystem::path>& places,
                       const std::filesystem::path& main_file,
                       const std::set<std::filesystem::path>& hidden);

}  // namespace noughts
