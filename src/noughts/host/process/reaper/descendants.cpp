#include "noughts/host/process/reaper/descendants.hpp"

#include <sys/wait.h>

#include <csignal>

#include "noughts/host/process/reaper/system.hpp"

namespace noughts::reaper {
namespace {

// Returns whether any child could be killed.
bool kill_children() {
  bool has_killed = false;
  for (const pid_t child : proc::children_of("/proc/thread-self")) {
    // Killing a child's whole group stops even a fork bomb. A group in the reaper's own session is
    // spared, since it may hold the user's processes.
    if (getsid(child) != getsid(0) && getpgid(child) > 1) kill(-getpgid(child), SIGKILL);
    has_killed = kill(child, SIGKILL) == 0 || has_killed;
  }
  return has_killed;
}

}  // namespace

Descendants find_descendants() {
  Descendants found{.processes = proc::children_of("/proc/thread-self")};
  for (std::size_t next = 0; next < found.processes.size(); ++next) {
    for (const std::string& thread : proc::threads_of(found.processes[next])) {
      ++found.threads;
      for (const pid_t child : proc::children_of(thread)) found.processes.push_back(child);
    }
  }
  return found;
}

bool is_descendant(pid_t task) {
  for (long above = task; above > 1;) {
    above = number_in(proc::folder_of(static_cast<pid_t>(above)) + "/status", "PPid:");
    if (above == getpid()) return true;
  }
  return false;
}

void end_descendants() {
  // When a child dies, the reaper inherits its children, and the next round kills those.
  while (kill_children() && wait(nullptr) > 0) {
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  }
}

}  // namespace noughts::reaper
