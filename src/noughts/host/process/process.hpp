#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/result.hpp"
#include "noughts/os/descriptor.hpp"

/// Starts other people's programs so that none outlives us. Each runs under a reaper, a small
/// helper program (see reaper/main.cpp) that builds the sandbox, reports how the program ended, and
/// kills all its descendants. A Process gives the raw pipes, and a PipeChannel adds lines and time
/// limits:
///
///     PipeChannel bot({.words = {"python3", "bot.py"}}, stop);
///     bot.ask("......... X\n", Seconds(30), is_number);  // starts it; "4", or a Fault
namespace noughts {

/// How to start a program.
struct Launch {
  /// The program, looked for on PATH, and its arguments. No shell sees them.
  std::vector<std::string> words;
  /// `NAME=VALUE`, added to the environment.
  std::string setting = {};
  /// Whether requests and replies go on descriptors 3 and 4, so that the bot's own printing cannot
  /// disturb them. Stdin is then empty, and stdout joins stderr.
  bool private_channel = false;
  /// If not empty, the reaper's arguments that describe a sandbox, which `sandboxed` makes. A
  /// sandboxed child inherits only the locale from this program's environment.
  std::vector<std::string> sandbox = {};
};

/// A child, which ends with this object, as does all that it has started. A reaper process sees to
/// that even if this program is killed.
class Process {
 public:
  /// How many file descriptors a Process holds, and how many more it needs while it starts.
  static constexpr std::size_t descriptors_held = 5;
  static constexpr std::size_t descriptors_to_start = 6;

  /// The error's cause is `input` if the program is missing or cannot be executed. If the sandbox
  /// could not be built, the error's `detail` is the reason.
  static Result<std::unique_ptr<Process>> start(const Launch& launch);

  Process() = default;
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Our ends of the child's pipes. None of them blocks.
  [[nodiscard]] int requests() const { return requests_.get(); }
  [[nodiscard]] int replies() const { return replies_.get(); }
  [[nodiscard]] int errors() const { return errors_.get(); }

  /// The reaper's process id. The child and all that it starts are the reaper's descendants.
  [[nodiscard]] pid_t id() const { return reaper_; }

  /// Closes our end of `requests`, so that the child reads the end of its input.
  void end_requests() { requests_ = Descriptor(); }

  /// How the child ended, such as "exited with code 1". Nothing while it runs.
  std::optional<std::string> ending();

 private:
  pid_t reaper_ = 0;
  std::optional<std::string> ending_;
  Descriptor link_;
  Descriptor requests_;
  Descriptor requests_kept_open_;
  Descriptor replies_;
  Descriptor errors_;
};

}  // namespace noughts
