#pragma once

#include <sys/types.h>

#include <vector>

/// The processes that the reaper's program has started, as /proc lists them.
namespace noughts::reaper {

struct Descendants {
  std::vector<pid_t> processes;
  long threads = 0;
};

Descendants find_descendants();

/// Whether `task`, a process or a thread, descends from the reaper.
bool is_descendant(pid_t task);

/// Kills and reaps every descendant, including any that are started meanwhile.
void end_descendants();

}  // namespace noughts::reaper
