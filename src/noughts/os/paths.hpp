#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

/// All that the portable core asks of the operating system, with a header for each service: files
/// and paths, threads, clocks, entropy and the decoding of text. No other folder of the core may
/// include a system header, so porting the core means porting this folder. For example, a report is
/// written whole or not at all with no POSIX call in sight:
///
///     OutputFile file(real_path("marks.csv"));  // output_file.hpp
///     file.write("name,mark\n");
///     file.commit();  // until now, an old marks.csv is untouched
namespace noughts {

inline bool is_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

/// The first `most` bytes of a file, or fewer if it is shorter. It is empty if the file cannot be
/// read.
inline std::string start_of_file(const std::filesystem::path& file, std::size_t most) {
  std::error_code ignored;
  std::string bytes(std::min<std::uintmax_t>(std::filesystem::file_size(file, ignored), most),
                    '\0');
  bytes.resize(
      std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

/// `path` made absolute, with links resolved in as much of it as exists. An empty path means the
/// current folder.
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
