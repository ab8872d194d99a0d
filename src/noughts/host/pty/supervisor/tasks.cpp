#include "noughts/host/pty/supervisor/tasks.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/select.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#include "noughts/os/descriptor.hpp"
#include "noughts/os/process_tree.hpp"

namespace noughts::supervisor {
namespace {

using proc::folder_of;
using proc::text_of;
using proc::threads_of;

void add_children(const std::string& thread, const std::vector<pid_t>& snapshots,
                  std::vector<pid_t>& found) {
  for (const pid_t child : proc::children_of(thread)) {
    if (std::ranges::count(snapshots, child) + std::ranges::count(found, child) == 0)
      found.push_back(child);
  }
}

bool is_running(const std::string& thread) {
  return !thread.empty() && text_of(thread + "/syscall").starts_with('r');
}

// Whether a thread has ended, or is Java's just-in-time compiler, which runs on in the background
// while the program waits.
bool can_be_ignored(const std::string& thread) {
  const std::string status = text_of(thread + "/stat");
  return status.find(") Z ") != std::string::npos ||
         status.find(" CompilerThre)") != std::string::npos;
}

// The system call in which a thread is blocked, from the text of its /proc/.../syscall: the call's
// number and then its arguments, or `running`.
class BlockingCall {
 public:
  BlockingCall(pid_t process, const std::string& text, const std::string& terminal)
      : folder_(folder_of(process)), terminal_(terminal) {
    char* rest = nullptr;
    number_ = std::strtol(text.c_str(), &rest, 10);
    if (rest == text.c_str()) number_ = -1;
    for (unsigned long& argument : arguments_) argument = std::strtoul(rest, &rest, 16);
  }

  [[nodiscard]] bool is_blocked() const { return number_ >= 0; }

  [[nodiscard]] bool is_on_terminal() const {
    if (is({SYS_read, SYS_readv})) return is_terminal(arguments_[0]);
#ifdef SYS_poll
    if (is({SYS_poll})) return polls_terminal();
    if (is({SYS_select})) return selects_terminal();
    if (is({SYS_epoll_wait})) return watches_terminal();
#endif
    if (is({SYS_ppoll})) return polls_terminal();
    if (is({SYS_pselect6})) return selects_terminal();
    return is({SYS_epoll_pwait, SYS_epoll_pwait2}) && watches_terminal();
  }

 private:
  [[nodiscard]] bool is(std::initializer_list<long> numbers) const {
    return std::ranges::count(numbers, number_) > 0;
  }

  [[nodiscard]] bool is_terminal(unsigned long descriptor) const {
    std::array<char, 64> target{};
    const std::string link = folder_ + "/fd/" + std::to_string(static_cast<int>(descriptor));
    return readlink(link.c_str(), target.data(), target.size() - 1) > 0 &&
           (terminal_ == target.data() || std::string_view("/dev/tty") == target.data());
  }

  bool peek(unsigned long address, void* copy, std::size_t size) const {
    const Descriptor memory(open((folder_ + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
    return pread(memory.get(), copy, size, static_cast<off_t>(address)) > 0;
  }

  [[nodiscard]] bool polls_terminal() const {
    std::vector<pollfd> files(std::min(arguments_[1], 64UL));
    return peek(arguments_[0], files.data(), files.size() * sizeof(pollfd)) &&
           std::ranges::any_of(files, [&](const pollfd& file) {
             return (file.events & POLLIN) != 0 && is_terminal(file.fd);
           });
  }

  [[nodiscard]] bool selects_terminal() const {
    unsigned long reading = 0;
    if (!peek(arguments_[1], &reading, sizeof reading)) return false;
    for (unsigned long file = 0; file < std::min(arguments_[0], 64UL); ++file) {
      if (((reading >> file) & 1U) != 0 && is_terminal(file)) return true;
    }
    return false;
  }

  // For epoll, whose fdinfo has a line `tfd: 5 events: 19 ...` for each descriptor that it watches.
  [[nodiscard]] bool watches_terminal() const {
    const std::string watched = text_of(folder_ + "/fdinfo/" + std::to_string(arguments_[0]));
    for (std::size_t at = 0; (at = watched.find("tfd:", at)) != std::string::npos; ++at) {
      char* rest = nullptr;
      const unsigned long file = std::strtoul(&watched[at + 4], &rest, 10);
      const unsigned long events = std::strtoul(rest + sizeof " events", nullptr, 16);
      if ((events & POLLIN) != 0 && is_terminal(file)) return true;
    }
    return false;
  }

  std::string folder_;
  const std::string& terminal_;
  long number_ = -1;
  std::array<unsigned long, 2> arguments_{};
};

}  // namespace

std::vector<pid_t> descendants(const std::vector<pid_t>& snapshots) {
  std::vector found{getpid()};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const std::string& thread : threads_of(found[next]))
      add_children(thread, snapshots, found);
  }
  found.erase(found.begin());
  return found;
}

Activity ThreadMonitor::inspect(pid_t program, const std::vector<pid_t>& snapshots,
                                const std::string& terminal) {
  if (is_running(likeliest_)) return {};
  Activity activity;
  std::string reading_thread;
  std::vector processes{program};
  for (std::size_t next = 0; next < processes.size(); ++next) {
    const pid_t process = processes[next];
    for (const std::string& thread : threads_of(process)) {
      errno = 0;
      const std::string text = text_of(thread + "/syscall");
      const bool is_refused = text.empty() && (errno == EPERM || errno == EACCES);
      const BlockingCall call(process, text, terminal);
      if (!call.is_blocked() && !can_be_ignored(thread)) {
        likeliest_ = thread;
        return {.is_hidden = is_refused};
      }
      ++activity.threads;
      if (call.is_on_terminal()) {
        activity.reader = process;
        likeliest_ = reading_thread = thread;
      }
      if (thread == reading_thread || thread.ends_with("/" + std::to_string(process)))
        add_children(thread, {}, processes);
    }
    // The first process is not reading. The reader may be an orphan, or the child of a thread whose
    // children were not listed above, so look at all the descendants.
    if (next == 0 && activity.reader == 0) {
      processes = descendants(snapshots);
      std::erase(processes, program);
      processes.insert(processes.begin(), program);
    }
  }
  // The threads are not read at one instant, so another may have woken the reader since we saw it.
  return activity.threads > 1 && is_running(reading_thread) ? Activity{} : activity;
}

}  // namespace noughts::supervisor
