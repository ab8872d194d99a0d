#pragma once

#include <optional>

#include "noughts/game/deadline.hpp"

namespace noughts {

/// The processor time that the calling thread has used so far.
Seconds thread_processor_time();

/// Measures the processor time that this thread uses during the timer's life, and stores it in
/// `into` at the end. Unlike the time of day, processor time stands still after Ctrl-Z. Reading it
/// is a system call, so a timer that is not wanted does nothing.
class WorkTimer {
 public:
  WorkTimer(bool is_wanted, std::optional<Seconds>& into)
      : into_(is_wanted ? &into : nullptr),
        start_(is_wanted ? thread_processor_time() : Seconds(0)) {}
  WorkTimer(const WorkTimer&) = delete;
  WorkTimer& operator=(const WorkTimer&) = delete;
  ~WorkTimer() {
    if (into_ != nullptr) *into_ = thread_processor_time() - start_;
  }

 private:
  std::optional<Seconds>* into_;
  Seconds start_;
};

}  // namespace noughts
