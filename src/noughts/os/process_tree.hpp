#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "noughts/game/deadline.hpp"
#include "noughts/os/descriptor.hpp"

/// What /proc tells of a process and those below it. All of it is inline, because the small
/// programs that run inside the sandbox use it without the library.
namespace noughts::proc {

/// All of a small file, or nothing if it cannot be read.
inline std::string text_of(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 4096> bytes;
  for (ssize_t size = 0; file.get() >= 0 && (size = read(file.get(), bytes.data(), 4096)) > 0;)
    text.append(bytes.data(), size);
  return text;
}

inline std::string folder_of(pid_t process) { return "/proc/" + std::to_string(process); }

/// The calling thread's folder, by a name that other threads can use too.
inline std::string own_thread_folder() { return "/proc/self/task/" + std::to_string(gettid()); }

/// The folder of each of the process's threads.
inline std::vector<std::string> threads_of(pid_t process) {
  const std::string folder = folder_of(process) + "/task/";
  std::vector<std::string> threads;
  DIR* listing = opendir(folder.c_str());
  if (listing == nullptr) return threads;
  while (const dirent* entry = readdir(listing)) {
    if (entry->d_name[0] != '.') threads.push_back(folder + entry->d_name);
  }
  closedir(listing);
  return threads;
}

/// The processes that the thread with this folder has started or adopted.
inline std::vector<pid_t> children_of(const std::string& thread) {
  std::string text = text_of(thread + "/children");
  std::vector<pid_t> children;
  char* rest = text.data();
  while (const auto child = static_cast<pid_t>(std::strtol(rest, &rest, 10)))
    children.push_back(child);
  return children;
}

/// Part of the `stat` file of a process or a thread.
struct TaskStatus {
  /// Whether it is running or waiting for a processor, as opposed to blocked.
  bool is_runnable = false;
  Seconds own_time{0};
  /// The processor time of the children that have ended and been waited for.
  Seconds childrens_time{0};
};

inline TaskStatus status_of(const std::string& folder) {
  const std::string text = text_of(folder + "/stat");
  // The name before the state is in brackets, and may hold anything.
  const std::size_t name_end = text.rfind(") ");
  if (name_end == std::string::npos) return {};
  constexpr int fields_before_times = 10;
  const char* field = &text[name_end + 3];
  std::array<double, fields_before_times + 4> numbers{};
  for (double& number : numbers) {
    char* rest = nullptr;
    number = static_cast<double>(std::strtoll(field, &rest, 10));
    field = rest;
  }
  const Seconds tick(1.0 / static_cast<double>(sysconf(_SC_CLK_TCK)));
  const double* times = &numbers[fields_before_times];
  return {.is_runnable = text[name_end + 2] == 'R',
          .own_time = (times[0] + times[1]) * tick,
          .childrens_time = (times[2] + times[3]) * tick};
}

struct ProcessorUse {
  /// The processor time so far, including that of processes that have ended.
  Seconds time{0};
  /// Whether any thread has a processor, or is waiting for one.
  bool is_runnable = false;
};

/// The use of all the processes below `parent`, which is itself left out.
inline ProcessorUse use_below(pid_t parent) {
  ProcessorUse use;
  std::vector processes{parent};
  for (std::size_t next = 0; next < processes.size(); ++next) {
    const bool counts = next > 0;
    const TaskStatus status = status_of(folder_of(processes[next]));
    use.time += status.childrens_time + (counts ? status.own_time : Seconds(0));
    for (const std::string& thread : threads_of(processes[next])) {
      use.is_runnable = use.is_runnable || (counts && status_of(thread).is_runnable);
      for (const pid_t child : children_of(thread)) processes.push_back(child);
    }
  }
  return use;
}

/// The use of the thread with this folder, together with that of the processes that it has forked.
inline ProcessorUse use_of_thread(const std::string& thread) {
  const TaskStatus own = status_of(thread);
  ProcessorUse use{own.own_time, own.is_runnable};
  for (const pid_t child : children_of(thread)) {
    const TaskStatus copy = status_of(folder_of(child));
    use = {use.time + copy.own_time, use.is_runnable || copy.is_runnable};
  }
  return use;
}

}  // namespace noughts::proc
