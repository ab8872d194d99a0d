#include "cli/terminal/interrupt.hpp"

#include <pthread.h>

#include <cstdlib>

#include "cli/exit_code.hpp"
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
  // After one signal they all stay blocked, so that a duplicate of it cannot cut the report short.
  if (!happened()) pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr);
}

void Interrupt::listen(const std::stop_token& retire) {
  int signal = 0;
  if (sigwait(&signals_, &signal) != 0 || retire.stop_requested()) return;
  source_.request_stop();
  // Tools such as `timeout` send one signal twice, to the process and to its group.
  const Deadline end_of_duplicates = deadline_after(Seconds(1));
  const timespec grace{.tv_sec = 10, .tv_nsec = 0};
  while (sigtimedwait(&signals_, nullptr, &grace) > 0 && Clock::now() < end_of_duplicates) {
    if (retire.stop_requested()) return;
  }
  if (!retire.stop_requested()) std::_Exit(static_cast<int>(ExitCode::unfinished));
}

}  // namespace noughts::cli
