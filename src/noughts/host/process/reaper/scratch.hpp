#pragma once

#include <string>

#include "noughts/host/process/reaper/plan.hpp"

namespace noughts::reaper {

/// The private folder of one sandboxed program, which is removed with this object.
///
/// Its `root()` mirrors the file system: the copy of /home/ann/bot.py is at that path below it.
/// Under bubblewrap it is the program's root folder. Under Landlock the program uses it where it
/// is.
class Scratch {
 public:
  explicit Scratch(const std::string& parent);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  /// Makes the folders that the plan needs, and copies its files.
  void fill(const Plan& plan) const;

  /// The program cannot change what lies here, outside `root()`.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string root() const { return path_ + "/copy"; }
  /// What stands for /tmp and for /dev/shm.
  [[nodiscard]] std::string tmp() const { return root() + "/tmp"; }

 private:
  std::string path_;
};

/// The space that all in the folder takes on its disk. Even an empty file counts for a block.
long bytes_in(const std::string& folder);

}  // namespace noughts::reaper
