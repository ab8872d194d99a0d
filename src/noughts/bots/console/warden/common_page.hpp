#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdint>

namespace noughts::warden {

/// Memory that the warden shares with the shim in every process of the program.
struct CommonPage {
  enum class Order : std::uint8_t {
    /// Reseed the usual random generators from `dice`.
    stir,
    /// Become a snapshot, and let a copy carry on. To a snapshot: let another copy carry on.
    fork
  };

  // Nanoseconds: added to the time of day, slept in no time, and left to be skipped.
  std::atomic<std::int64_t> date_shift;
  std::atomic<std::int64_t> skipped;
  std::atomic<std::int64_t> skippable;
  /// The source of all that the program takes for entropy.
  std::atomic<std::uint64_t> dice;
  /// Mixed into any seed for `rand`: every copy of a snapshot has much the same date.
  std::atomic<unsigned> salt;
  std::atomic<bool> has_called_rand;
  std::atomic<Order> order;
  /// Once an order is obeyed, the process that carries on, or -1 if it could not be.
  std::atomic<pid_t> obeyed_by;
};

/// Says that there is an order. A process without the shim ignores it.
inline constexpr int order_signal = SIGURG;
/// The variable that holds the path of the page's file.
inline constexpr const char* page_variable = "NOUGHTS_PAGE";

/// Null on failure.
inline CommonPage* map_page(const char* path) {
  const int file = path == nullptr ? -1 : open(path, O_RDWR | O_CLOEXEC);
  void* page = mmap(nullptr, sizeof(CommonPage), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return page == MAP_FAILED ? nullptr : static_cast<CommonPage*>(page);
}

}  // namespace noughts::warden
