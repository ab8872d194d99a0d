#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <stop_token>

#include "noughts/base/failure.hpp"
#include "noughts/game/deadline.hpp"

namespace noughts {

/// The time limits on a whole program: one for each wait, and one for the whole job of building,
/// learning and playing it.
struct TimeBudget {
  /// How long the program may take to answer one input.
  Seconds move_time{30};
  /// The extra time, on top of `move_time`, that it may take before it first asks for input.
  Seconds start_time{10};
  /// The length of the whole job, for messages. The job is over at `ends`.
  Seconds budget{0};
  Deadline ends = Deadline::max();
  std::stop_token stop = {};

  /// Shortens `wait` so that it does not run past the end of the job.
  [[nodiscard]] Seconds at_most(Seconds wait) const {
    return std::clamp<Seconds>(ends - Clock::now(), Seconds(0), wait);
  }

  /// Throws a Failure if the job was stopped or has run out of time.
  void check() const {
    throw_if_stopped(stop);
    if (Clock::now() >= ends)
      refuse(fmt::format("the budget of {:g} s ran out", budget.count()), Error::Remedy::budget);
  }
};

}  // namespace noughts
