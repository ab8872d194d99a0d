#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

namespace noughts {

inline bool is_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

/// At most so many of its bytes, and none if it cannot be read.
inline std::string start_of_file(const std::filesystem::path& file, std::size_t most) {
  std::error_code ignored;
  std::string bytes(std::min<std::uintmax_t>(std::filesystem::file_size(file, ignored), most),
                    '\0');
  bytes.resize(
      std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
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
