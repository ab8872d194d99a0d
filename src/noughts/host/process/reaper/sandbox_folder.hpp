#pragma once

#include <string>

#include "noughts/host/process/reaper/plan.hpp"

namespace noughts::reaper {

/// The private folder of one sandboxed program, which is removed with this object.
///
/// Its `root()` mirrors the file system: the copy of /home/ann/bot.py is at that path below it.
/// Under bubblewrap it is the program's root folder. Under Landlock the program uses it where it
/// is.
class SandboxFolder {
 public:
  explicit SandboxFolder(const std::string& parent);
  SandboxFolder(const SandboxFolder&) = delete;
  SandboxFolder& operator=(const SandboxFolder&) = delete;
  ~SandboxFolder();

  /// Makes the folders that the plan needs, and copies its files.
  void fill(const SandboxPlan& plan) const;

  /// The folder itself. The program can change only the part under `root()`.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string root() const { return path_ + "/copy"; }
  /// The program's private /tmp, which is its /dev/shm too.
  [[nodiscard]] std::string tmp() const { return root() + "/tmp"; }

 private:
  std::string path_;
};

/// The disk space that the folder's contents take. Even an empty file counts as one block.
long bytes_in(const std::string& folder);

}  // namespace noughts::reaper
