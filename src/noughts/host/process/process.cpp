#include "noughts/host/process/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

#include "noughts/base/embedded.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/game/message_parts.hpp"
#include "noughts/host/process/reaper/link.hpp"
#include "noughts/host/process/reaper/plan.hpp"

namespace noughts {
namespace {

// For each descriptor number in the reaper, the descriptor of ours that it gets. -1 stands for
// /dev/null.
using Wiring = std::array<int, reaper::image_descriptor + 1>;

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

// A duplicate whose number is above all those of a Wiring. Otherwise one `dup2` could overwrite the
// source of the next.
Descriptor raised(const Descriptor& low) {
  return Descriptor(checked(fcntl(low.get(), F_DUPFD_CLOEXEC, Wiring().size())));
}

struct Pipe {
  enum class Kind : std::uint8_t { one_way, two_way };

  explicit Pipe(Kind kind = Kind::one_way) {
    std::array ends{-1, -1};
    checked(kind == Kind::one_way
                ? pipe2(ends.data(), O_CLOEXEC)
                : socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
    const std::array low{Descriptor(ends[0]), Descriptor(ends[1])};
    reading = raised(low[0]);
    writing = raised(low[1]);
  }

  Descriptor reading;
  Descriptor writing;
};

// The reaper's executable is embedded in the library, and is run from a file in memory.
int reaper_image() {
  static const Descriptor image = [] {
    const Descriptor file(checked(memfd_create("reaper", MFD_CLOEXEC)));
    const std::string_view reaper_program = helper_programs["noughts_reaper"];
    if (write(file.get(), reaper_program.data(), reaper_program.size()) !=
        std::ssize(reaper_program))
      throw std::system_error(EFBIG, std::generic_category());
    return raised(file);
  }();
  return image.get();
}

// The reaper's next report (see reaper/link.hpp). Nothing if none has come yet, and `hung_up` if
// the reaper has gone without sending one.
std::optional<int> next_report(const Descriptor& link, int flags, int hung_up) {
  for (int number = 0;;) {
    const ssize_t size = recv(link.get(), &number, sizeof number, flags);
    if (size >= 0) return size == sizeof number ? number : hung_up;
    if (errno != EINTR) return errno == EAGAIN ? std::nullopt : std::optional(hung_up);
  }
}

Descriptor without_blocking(Descriptor descriptor) {
  fcntl(descriptor.get(), F_SETFL, O_NONBLOCK);
  return descriptor;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

// NOUGHTS_FLAG holds the prize of `noughts serve`, so it is never passed on to a bot.
std::vector<std::string> environment_for(const Launch& launch) {
  const std::string& setting = launch.setting;
  const std::string name = setting.substr(0, setting.find('=')) + '=';
  std::vector<std::string> environment;
  if (!setting.empty()) environment.push_back(setting);
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const bool is_of_locale = text.starts_with("LANG=") || text.starts_with("LC_");
    if (!launch.sandbox.empty() && !is_of_locale) continue;
    if (!text.starts_with(name) && !text.starts_with("NOUGHTS_FLAG="))
      environment.emplace_back(text);
  }
  return environment;
}

pid_t spawn_reaper(const Launch& launch, const Wiring& wiring) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < std::ssize(wiring); ++number) {
    if (wiring[number] >= 0) {
      posix_spawn_file_actions_adddup2(&actions, wiring[number], number);
    } else {
      posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
    }
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, wiring.size());
  // The child must not inherit the signals that this program blocks or ignores.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setpgroup(&attributes, 0);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  std::vector environment = environment_for(launch);
  pid_t child = 0;
  std::vector<std::string> words{"reaper"};
  words.insert(words.end(), launch.sandbox.begin(), launch.sandbox.end());
  words.emplace_back("--");
  words.insert(words.end(), launch.words.begin(), launch.words.end());
  const std::string image = fmt::format("/proc/self/fd/{}", reaper::image_descriptor);
  const int error = posix_spawn(&child, image.c_str(), &actions, &attributes,
                                pointers_to(words).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
  return child;
}

// When the reaper cannot build a sandbox, it writes the reason on the program's stderr.
tl::unexpected<Error> sandbox_error(const Descriptor& errors) {
  std::string said(1000, '\0');
  said.resize(std::max<ssize_t>(read(errors.get(), said.data(), said.size()), 0));
  const std::string_view reason = split(trimmed(said), '\n').front();
  return detailed_failure("the sandbox could not be set up: ",
                          std::string(reason.empty() ? "it ended without a word" : reason),
                          Error::Remedy::no_sandbox);
}

std::string describe_ending(int status) {
  if (status == reaper::started_too_many)
    return "was ended for starting more processes and threads than the sandbox allows";
  if (status == reaper::wrote_too_much)
    return fmt::format("was ended for writing over {} MB", reaper::most_written_bytes >> 20U);
  if (!WIFSIGNALED(status)) return fmt::format("exited with code {}", WEXITSTATUS(status));
  return fmt::format("was killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const Launch& launch) {
  auto process = std::make_unique<Process>();
  try {
    Pipe link(Pipe::Kind::two_way);
    Pipe requests;
    Pipe replies;
    Pipe errors;
    const int in = requests.reading.get();
    const int out = replies.writing.get();
    const int log = errors.writing.get();
    const int to_us = link.writing.get();
    process->reaper_ = spawn_reaper(
        launch, launch.private_channel ? Wiring{-1, log, log, in, out, to_us, reaper_image()}
                                       : Wiring{in, out, log, -1, -1, to_us, reaper_image()});
    process->link_ = std::move(link.reading);
    process->requests_ = without_blocking(std::move(requests.writing));
    process->replies_ = without_blocking(std::move(replies.reading));
    process->errors_ = without_blocking(std::move(errors.reading));
    // Keep the reading end open too, so that writing to a dead child cannot raise SIGPIPE in the
    // program that uses this library.
    process->requests_kept_open_ = std::move(requests.reading);
  } catch (const std::system_error& error) {
    return tl::unexpected(
        cannot("start a process for", launch.words.front(), error.code().value()));
  }
  const int error = next_report(process->link_, MSG_WAITALL, ECHILD).value_or(ECHILD);
  if (error == 0) return process;
  if (error == reaper::sandbox_failed) return sandbox_error(process->errors_);
  Error trouble = cannot("run", replace_all(launch.words.front(), reaper::copy_root, ""), error);
  if (error == ENOENT || error == ENOEXEC || error == EACCES) {
    trouble.cause = Error::Cause::input;
    trouble.message += "; see that its interpreter is installed, or put one first";
  }
  return tl::unexpected(trouble);
}

Process::~Process() {
  if (reaper_ == 0) return;
  shutdown(link_.get(), SHUT_RDWR);
  // Closing the link tells the reaper to kill all its descendants and exit. A child may have
  // stopped or killed its reaper, though, so the reaper's process group is killed as well.
  siginfo_t state{};
  while (waitid(P_PID, reaper_, &state, WEXITED | WSTOPPED | WNOWAIT) != 0) {
    if (errno != EINTR) return;
  }
  kill(-reaper_, SIGKILL);
  waitpid(reaper_, nullptr, 0);
}

std::optional<std::string> Process::ending() {
  if (ending_) return ending_;
  if (const std::optional status = next_report(link_, MSG_DONTWAIT, W_EXITCODE(0, SIGKILL)))
    ending_ = describe_ending(*status);
  return ending_;
}

}  // namespace noughts
