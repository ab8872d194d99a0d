#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

/// What /proc tells of the program's processes.
namespace noughts::warden {

/// All of a small file, or nothing.
std::string text_of(const std::string& path);

/// This process's children and all below them, but for `snapshots`.
std::vector<pid_t> descendants(const std::vector<pid_t>& snapshots);

struct Activity {
  /// The process that is blocked on input, provided that no thread of any is running. Else 0.
  pid_t reader = 0;
  int threads = 0;
  /// Whether the system refuses to tell.
  bool is_hidden = false;
};

/// `terminal` is the path of the device that the input comes from.
Activity activity_of(const std::vector<pid_t>& processes, const std::string& terminal);

}  // namespace noughts::warden
