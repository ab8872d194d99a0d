#pragma once

#include <algorithm>
#include <filesystem>

namespace noughts {

inline bool is_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

/// Absolute, and without links as far as it exists. An empty path is the current folder.
inline std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(
      std::filesystem::current_path(ignored) / (path.empty() ? "." : path), ignored);
}

/// Whether `path` is `folder` or lies in it, going by their names.
inline bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace noughts
