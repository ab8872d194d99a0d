#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <string>

namespace noughts {

/// Equal for any two names of one file, such as a link and its target, whether or not the file
/// exists yet.
class FileIdentity {
 public:
  explicit FileIdentity(const std::filesystem::path& name);

  std::strong_ordering operator<=>(const FileIdentity&) const = default;

 private:
  std::uint64_t device_ = 0;
  std::uint64_t inode_ = 0;
  /// For a file that does not exist: where it would be made.
  std::string target_;
};

}  // namespace noughts
