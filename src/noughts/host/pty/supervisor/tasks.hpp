#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

/// Finds out from /proc whether a program waits for input. Silence would not show that: it may be
/// thinking.
namespace noughts::supervisor {

/// All the descendants of this process, other than `snapshots` and theirs.
std::vector<pid_t> descendants(const std::vector<pid_t>& snapshots);

struct Activity {
  /// The process that is blocked reading the terminal, provided that no thread of the program is
  /// running. Otherwise 0.
  pid_t reader = 0;
  int threads = 0;
  /// Whether the system refuses to say what a thread is doing.
  bool is_hidden = false;
};

/// Inspects a program's threads. It is called very often, so it starts with the thread that was
/// last found running: if that still runs, no other need be read.
class ThreadMonitor {
 public:
  /// `terminal` is the path of the device that the input comes from.
  Activity inspect(pid_t program, const std::vector<pid_t>& snapshots, const std::string& terminal);

 private:
  /// The folder in /proc of the thread that was last found running or reading.
  std::string likeliest_;
};

}  // namespace noughts::supervisor
