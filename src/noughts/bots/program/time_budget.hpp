#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <stop_token>

#include "noughts/base/failure.hpp"
#include "noughts/game/deadline.hpp"

namespace noughts {

/// The time that a whole program may take.
struct TimeBudget {
  Seconds move_time{30};
  /// On top of `move_time`, before its first question.
  Seconds start_time{10};
  /// For the whole job, which is over at `ends`.
  Seconds budget{0};
  Deadline ends = Deadline::max();
  std::stop_token stop = {};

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
