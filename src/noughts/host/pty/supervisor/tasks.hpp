#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

/// What /proc tells of the program's processes.
namespace noughts::supervisor {

/// This process's children and all below them, but for `snapshots`.
std::vector<pid_t> descendants(const std::vector<pid_t>& snapshots);

struct Activity {
  /// The process that is blocked on input, provided that no thread of any is at work. Else 0.
  pid_t reader = 0;
  int threads = 0;
  /// Whether the system refuses to tell.
  bool is_hidden = false;
};

/// Looks at a program's threads, as few as will do.
class Lookout {
 public:
  /// `terminal` is the path of the device that the input comes from.
  Activity look(pid_t program, const std::vector<pid_t>& snapshots, const std::string& terminal);

 private:
  /// The folder of the thread that was last found at work, or reading.
  std::string likeliest_;
};

}  // namespace noughts::supervisor
