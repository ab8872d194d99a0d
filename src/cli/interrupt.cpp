#include "cli/interrupt.hpp"

#include <pthread.h>

#include <cstdlib>

#include "cli/failure.hpp"
#include "noughts/game/deadline.hpp"

namespace noughts::cli {

Interrupt::Interrupt() {
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGINT);
  sigaddset(&signals_, SIGTERM);
  // Under nohup it stays ignored.
  struct sigaction on_hangup{};
  sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler != SIG_IGN) sigaddset(&signals_, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals_, &blocked_before_);
  listener_ = std::jthread([this](const std::stop_token& retire) { listen(retire); });
}

Interrupt::~Interrupt() {
  listener_.request_stop();
  pthread_kill(listener_.native_handle(), SIGINT);
  // After one signal they stay blocked, so that its twin cannot cut the report short.
  if (!happened()) pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr);
}

void Interrupt::listen(const std::stop_token& retire) {
  // Tools such as `timeout` send one signal twice, to the process and to its group.
  Deadline patience_ends = Deadline::max();
  for (int signal = 0; sigwait(&signals_, &signal) == 0 && !retire.stop_requested();) {
    if (Clock::now() >= patience_ends) std::_Exit(static_cast<int>(ExitCode::unfinished));
    if (source_.request_stop()) patience_ends = deadline_after(Seconds(1));
  }
}

}  // namespace noughts::cli
