#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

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

/// A channel whose every request is a call of `function->ask`.
inline std::unique_ptr<Channel> hosted_channel(std::shared_ptr<const HostedFunction> function) {
  class HostedChannel final : public Channel {
   public:
    explicit HostedChannel(std::shared_ptr<const HostedFunction> called)
        : function_(std::move(called)) {}

    OrFault<std::string> ask(std::string_view request, TimeLimit limit,
                             const Recogniser& /*is_answer*/) override {
      return function_->ask(std::string(request), limit);
    }

   private:
    std::shared_ptr<const HostedFunction> function_;
  };
  return std::make_unique<HostedChannel>(std::move(function));
}

}  // namespace noughts
