#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "noughts/game/deadline.hpp"
#include "noughts/os/process_tree.hpp"

namespace noughts {

/// A time limit on another process or thread. It does not run while this process is stopped, as by
/// Ctrl-Z. To use it, wait in short steps and call `charge` after each.
class Countdown {
 public:
  /// Counts by the clock.
  explicit Countdown(Seconds limit) : left_(limit) {}

  /// Counts the processor time of the processes below `parent`, and the time in which all of them
  /// are blocked. Time that they spend waiting for a processor is not counted, so a busy machine
  /// does not run the limit down. It never counts faster than the clock, even if several threads
  /// work at once.
  Countdown(Seconds limit, pid_t parent)
      : Countdown(limit, [parent] { return proc::use_below(parent); }) {}

  /// The same for whatever `meter` reads.
  Countdown(Seconds limit, std::function<proc::ProcessorUse()> meter)
      : left_(limit), meter_(std::move(meter)) {}

  [[nodiscard]] Seconds left() const { return std::max(left_, Seconds(0)); }
  [[nodiscard]] bool has_run_out() const { return left_ <= Seconds(0); }

  /// Takes the time since the last call off the limit, and returns that time. `wait` is how long
  /// the caller meant to wait. Time far beyond that is not counted, because this process must have
  /// been stopped meanwhile.
  Seconds charge(Seconds wait) {
    constexpr Seconds time_to_wake{0.005};
    // Reading /proc costs more than most answers take, so a short wait never does it.
    constexpr Seconds time_between_readings{0.05};
    const Deadline now = Clock::now();
    const Seconds passed = std::min<Seconds>(now - last_, wait + time_to_wake);
    last_ = now;
    uncharged_ += passed;
    if (meter_ && uncharged_ < std::min(time_between_readings, left_)) return passed;
    left_ -= meter_ ? own_share() : uncharged_;
    uncharged_ = Seconds(0);
    return passed;
  }

 private:
  /// How much of `uncharged_` the processes have spent themselves.
  Seconds own_share() {
    const proc::ProcessorUse use = meter_();
    const Seconds used = use.time - processor_time_.value_or(use.time);
    processor_time_ = use.time;
    return use.is_runnable ? std::clamp(used, Seconds(0), uncharged_) : uncharged_;
  }

  Seconds left_;
  std::function<proc::ProcessorUse()> meter_;
  Deadline last_ = Clock::now();
  Seconds uncharged_{0};
  /// The processor time that the meter gave at its last reading.
  std::optional<Seconds> processor_time_;
};

/// Whether a timer for `due` has woken so late that this process must have been stopped.
inline bool has_overslept(Deadline due) { return Clock::now() - due > Seconds(0.25); }

}  // namespace noughts
