#pragma once

#include <sys/types.h>

#include <vector>

/// The processes that the keeper's program has started, as /proc lists them.
namespace noughts::keeper {

struct Descendants {
  std::vector<pid_t> processes;
  long threads = 0;
};

Descendants find_descendants();

/// `task` may be a process or a thread.
bool is_descendant(pid_t task);

/// Kills and reaps them all.
void end_descendants();

}  // namespace noughts::keeper
