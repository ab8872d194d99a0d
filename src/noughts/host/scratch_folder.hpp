#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/os/paths.hpp"

namespace noughts {

/// A new private folder, which is removed with this object. Its path has no space and no colon, so
/// that it can be in a list of paths.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = parent() / "noughts-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw Failure(cannot("make the folder", name, errno));
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Where such folders are made.
  static std::filesystem::path parent() {
    const char* chosen = std::getenv("TMPDIR");
    const bool is_fit = chosen != nullptr && *chosen == '/' && !has_any(chosen, {" ", ":"});
    return real_path(is_fit ? chosen : "/tmp");
  }

 private:
  std::filesystem::path path_;
};

}  // namespace noughts
