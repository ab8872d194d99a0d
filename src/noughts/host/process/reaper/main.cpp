// The reaper is a helper program that stands between the library and each program that it runs:
//
//     reaper [PLAN...] -- python3 bot.py
//
// It starts the program and reports on a socket how that ended (see link.hpp). When the library
// closes the socket or dies, the reaper kills the program and everything that it has started. As a
// Linux subreaper it inherits even processes that have left the program's group or session. Given
// the arguments of a SandboxPlan, it runs the program in that sandbox.
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdint>
#include <cstdio>

#include "noughts/host/process/reaper/descendants.hpp"
#include "noughts/host/process/reaper/link.hpp"
#include "noughts/host/process/reaper/sandbox.hpp"

namespace noughts::reaper {
namespace {

void report(int number) {
  [[maybe_unused]] const ssize_t sent = write(link_descriptor, &number, sizeof number);
}

// Returns 0 or an errno. The program is not made a group leader, because the command `setsid` forks
// when it is one, and would then seem to have ended.
int spawn(pid_t& program, char** arguments) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  return posix_spawnp(&program, arguments[0], nullptr, &attributes, arguments, environ);
}

// Returns a descriptor that becomes readable each time that a sandbox's limits are due to be
// checked.
int start_timer() {
  constexpr timespec period{0, 250'000'000};
  const itimerspec times{.it_interval = period, .it_value = period};
  const int timer = timerfd_create(CLOCK_MONOTONIC, 0);
  timerfd_settime(timer, 0, &times, nullptr);
  return timer;
}

// Collects the children that have ended, and reports the status of `program` if it is among them.
void reap(int deaths, pid_t program, const Sandbox* sandbox) {
  signalfd_siginfo death{};
  if (read(deaths, &death, sizeof death) < 0) return;
  int status = 0;
  for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (ended == program) report(sandbox == nullptr ? status : sandbox->status_of_program(status));
  }
}

// Returns when the parent hangs up, or the program passes a limit. `sandbox` may be null.
void serve_until_done(pid_t program, Sandbox* sandbox) {
  for (int descriptor = 0; descriptor < link_descriptor; ++descriptor) close(descriptor);
  sigset_t child_signal;
  sigemptyset(&child_signal);
  sigaddset(&child_signal, SIGCHLD);
  Broker* broker = sandbox == nullptr ? nullptr : sandbox->broker();
  std::array<pollfd, 4> waits{{{link_descriptor, POLLIN, 0},
                               {signalfd(-1, &child_signal, SFD_NONBLOCK), POLLIN, 0},
                               {broker == nullptr ? -1 : broker->descriptor(), POLLIN, 0},
                               {sandbox == nullptr ? -1 : start_timer(), POLLIN, 0}}};
  auto& [link, deaths, calls, timer] = waits;
  while (link.revents == 0) {
    poll(waits.data(), waits.size(), -1);
    if (deaths.revents != 0) reap(deaths.fd, program, sandbox);
    if (broker != nullptr && (calls.revents & POLLIN) != 0) broker->answer_next();
    if ((calls.revents & POLLHUP) != 0) calls.fd = -1;
    std::uint64_t periods = 0;
    if (sandbox == nullptr || timer.revents == 0 || read(timer.fd, &periods, sizeof periods) < 0)
      continue;
    if (const std::optional limit = sandbox->limit_passed()) {
      report(*limit);
      return;
    }
  }
}

void run_unconfined(char** arguments) {
  close(image_descriptor);
  pid_t program = 0;
  report(spawn(program, arguments));
  serve_until_done(program, nullptr);
  end_descendants();
}

void run_in_sandbox(const SandboxPlan& plan, const Strings& command) {
  Sandbox sandbox(plan);
  const int error = sandbox.start(command);
  report(error);
  if (error == 0) serve_until_done(sandbox.child(), &sandbox);
  end_descendants();
}

int run(char** arguments, char** end) {
  SandboxPlan plan;
  char** command = arguments;
  for (; *command != std::string_view("--"); ++command) plan.read(*command);
  const bool has_plan = command++ != arguments;
  prctl(PR_SET_NAME, "reaper");
  if (*arguments == inside_option) return run_inside(plan, {command, end});
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  fcntl(link_descriptor, F_SETFD, FD_CLOEXEC);
  has_plan ? run_in_sandbox(plan, {command, end}) : run_unconfined(command);
  return kill(0, SIGKILL);  // all that can be done where the kernel lists no children
}

}  // namespace
}  // namespace noughts::reaper

int main(int count, char** arguments) {
  try {
    return noughts::reaper::run(arguments + 1, arguments + count);
  } catch (const std::exception& trouble) {
    std::fprintf(stderr, "%s\n", trouble.what());
    return 1;
  }
}
