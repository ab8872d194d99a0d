#pragma once

#include <functional>
#include <string>

#include "noughts/game/fault.hpp"
#include "noughts/os/countdown.hpp"

namespace noughts {

/// A Python function in the very program that uses this library. It cannot be restarted.
struct HostedFunction {
  /// As its source calls it.
  std::string name;
  /// Answers a request of a loader's, or fails with a timeout. Beside an `error`, the reply may
  /// have the `output` that led to it. Any thread may call this.
  std::function<OrFault<std::string>(const std::string& request, TimeLimit limit)> ask;
};

}  // namespace noughts
