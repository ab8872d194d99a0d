#pragma once

#include <csignal>
#include <stop_token>
#include <thread>

namespace noughts::cli {

/// While one exists, SIGINT, SIGTERM and SIGHUP ask the command to stop instead of killing it. If
/// it is stuck, as on a full pipe, it exits after ten seconds, or at a second signal. Make it
/// before any other thread starts.
class Interrupt {
 public:
  Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  [[nodiscard]] bool happened() const { return source_.stop_requested(); }

 private:
  void listen(const std::stop_token& retire);

  sigset_t signals_{};
  sigset_t blocked_before_{};
  std::stop_source source_;
  std::jthread listener_;
};

}  // namespace noughts::cli
