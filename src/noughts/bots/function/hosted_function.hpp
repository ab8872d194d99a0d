#pragma once

#include <functional>
#include <string>

#include "noughts/bots/channel.hpp"

namespace noughts {

/// A callable that was passed to the Python package, and so runs in this process. Unlike a file, it
/// cannot be restarted.
struct HostedFunction {
  /// The function's name in its source.
  std::string name;
  /// Answers one request of the loaders' protocol (see loader.hpp), or fails with a timeout. Beside
  /// an `error`, the reply may have the `output` that led to it. Any thread may call this.
  std::function<OrFault<std::string>(const std::string& request, TimeLimit limit)> ask;
};

}  // namespace noughts
