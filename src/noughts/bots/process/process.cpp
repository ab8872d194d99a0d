#include "noughts/bots/process/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "noughts/base/failure.hpp"
#include "noughts/base/paths.hpp"
#include "noughts/base/text.hpp"

namespace noughts {
namespace {

// The child's descriptors 0 to 4. -1 stands for /dev/null.
using Wiring = std::array<int, 5>;

// Both ends lie above the numbers of a Wiring, so that wiring one cannot overwrite another.
struct Pipe {
  Pipe() {
    std::array ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
    const std::array low{Descriptor(ends[0]), Descriptor(ends[1])};
    reading = Descriptor(fcntl(ends[0], F_DUPFD_CLOEXEC, Wiring().size()));
    writing = Descriptor(fcntl(ends[1], F_DUPFD_CLOEXEC, Wiring().size()));
    if (reading.get() < 0 || writing.get() < 0)
      throw std::system_error(errno, std::generic_category());
  }

  Descriptor reading;
  Descriptor writing;
};

Descriptor without_blocking(Descriptor descriptor) {
  fcntl(descriptor.get(), F_SETFL, O_NONBLOCK);
  return descriptor;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

// A server's flag is no business of its bot.
std::vector<std::string> environment_for(const Launch& launch) {
  const std::string& setting = launch.setting;
  const std::string name = setting.substr(0, setting.find('=')) + '=';
  std::vector<std::string> environment;
  if (!setting.empty()) environment.push_back(setting);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (launch.bare_environment && !text.starts_with("LANG=") && !text.starts_with("LC_")) continue;
    if (!text.starts_with(name) && !text.starts_with("NOUGHTS_FLAG="))
      environment.emplace_back(text);
  }
  return environment;
}

// `group` 0 founds a new one.
pid_t spawn(Launch launch, const Wiring& wiring, pid_t group) {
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
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  std::vector environment = environment_for(launch);
  pid_t child = 0;
  const int error = posix_spawnp(&child, launch.words.front().c_str(), &actions, &attributes,
                                 pointers_to(launch.words).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
  return child;
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const Launch& launch) {
  auto process = std::make_unique<Process>();
  try {
    Pipe lifeline;
    process->group_ = spawn({{"/bin/sh", "-c", "read line; kill -KILL 0"}},
                            {lifeline.reading.get(), -1, -1, -1, -1}, 0);
    process->lifeline_ = std::move(lifeline.writing);

    Pipe requests;
    Pipe replies;
    Pipe errors;
    const int in = requests.reading.get();
    const int out = replies.writing.get();
    const int log = errors.writing.get();
    const Wiring wiring =
        launch.private_channel ? Wiring{-1, log, log, in, out} : Wiring{in, out, log, -1, -1};
    process->child_ = spawn(launch, wiring, process->group_);
    process->requests_ = without_blocking(std::move(requests.writing));
    process->replies_ = without_blocking(std::move(replies.reading));
    process->errors_ = without_blocking(std::move(errors.reading));
    // While this end is open, writing to a dead child cannot raise SIGPIPE in the library's host.
    process->requests_kept_open_ = std::move(requests.reading);
  } catch (const std::system_error& error) {
    Error trouble = cannot("run", launch.words.front(), error.code().value());
    if (std::ranges::count(std::array{ENOENT, ENOEXEC, EACCES}, error.code().value()) > 0) {
      trouble.cause = Error::Cause::input;
      trouble.message += "; see that its interpreter is installed, or put one first";
    }
    return tl::unexpected(trouble);
  }
  return process;
}

Process::~Process() {
  if (group_ == 0) return;
  kill(-group_, SIGKILL);
  if (child_ != 0 && !ending_) {  // it may have left the group
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
  }
  while (waitpid(-group_, nullptr, 0) > 0 || errno == EINTR) {
  }
}

std::optional<std::string> Process::ending() {
  int status = 0;
  if (!ending_ && waitpid(child_, &status, WNOHANG) != 0) {
    ending_ = WIFSIGNALED(status) ? fmt::format("was killed by signal {} ({})", WTERMSIG(status),
                                                strsignal(WTERMSIG(status)))
                                  : fmt::format("exited with code {}", WEXITSTATUS(status));
  }
  return ending_;
}

std::optional<std::string> find_program(const std::string& program) {
  const char* search_path = std::getenv("PATH");
  const std::string_view folders = search_path == nullptr ? "/bin:/usr/bin" : search_path;
  for (const std::string_view folder : split(has(program, "/") ? "" : folders, ':')) {
    std::string path = std::filesystem::path(folder) / program;
    if (is_file(path) && access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

}  // namespace noughts
