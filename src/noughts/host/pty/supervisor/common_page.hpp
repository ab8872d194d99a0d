#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdint>

#include "noughts/host/watch/notes.hpp"

namespace noughts::supervisor {

/// Memory that the supervisor shares with the shim in every process of the program.
struct CommonPage {
  /// First, where the watchers of chance look for them.
  watch::Orders orders;
  // Nanoseconds: added to the time of day, slept in no time, and left to be skipped.
  std::atomic<std::int64_t> date_shift;
  std::atomic<std::int64_t> skipped;
  std::atomic<std::int64_t> skippable;
  /// The source of all that the program takes for entropy.
  std::atomic<std::uint64_t> entropy;
  /// Once a fork is made, the process that carries on, or -1 if it could not be.
  std::atomic<pid_t> forked;
};

/// Tells a process to become a snapshot, or a snapshot, to let a copy carry on. A process without
/// the shim ignores it.
inline constexpr int fork_signal = SIGURG;
/// The variable that holds the path of the page's file.
inline constexpr const char* page_variable = "NOUGHTS_PAGE";

/// Null on failure.
inline CommonPage* map_page(const char* path) {
  const int file = path == nullptr ? -1 : open(path, O_RDWR | O_CLOEXEC);
  void* page = mmap(nullptr, sizeof(CommonPage), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return page == MAP_FAILED ? nullptr : static_cast<CommonPage*>(page);
}

}  // namespace noughts::supervisor
