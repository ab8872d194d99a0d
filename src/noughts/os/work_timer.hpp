#pragma once

#include <ctime>
#include <optional>

#include "noughts/game/deadline.hpp"

namespace noughts {

/// If it is wanted, stores the processor time that this thread spent during its life. Unlike the
/// time of day, that stands still after Ctrl-Z.
class WorkTimer {
 public:
  WorkTimer(bool is_wanted, std::optional<Seconds>& into)
      : into_(is_wanted ? &into : nullptr), start_(is_wanted ? now() : Seconds(0)) {}
  WorkTimer(const WorkTimer&) = delete;
  WorkTimer& operator=(const WorkTimer&) = delete;
  ~WorkTimer() {
    if (into_ != nullptr) *into_ = now() - start_;
  }

 private:
  static Seconds now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }

  std::optional<Seconds>* into_;
  Seconds start_;
};

}  // namespace noughts
