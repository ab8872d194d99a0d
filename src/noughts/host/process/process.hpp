#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/result.hpp"
#include "noughts/os/descriptor.hpp"

namespace noughts {

struct Launch {
  /// The program, looked for on PATH, and its arguments. No shell sees them.
  std::vector<std::string> words;
  /// `NAME=VALUE`, added to the environment.
  std::string setting = {};
  /// Talk on descriptors 3 and 4. Stdin is then empty, and stdout joins stderr.
  bool private_channel = false;
  /// If not empty, the words of the reaper's plan for a sandbox, which `sandboxed` makes. Of this
  /// program's environment, the child then gets only the locale.
  std::vector<std::string> sandbox = {};
};

/// How the error of a sandbox that could not be built begins. The reason follows.
inline constexpr std::string_view sandbox_error_start = "the sandbox could not be set up: ";

/// A child, which ends with this object, as does all that it has started. A reaper process sees to
/// that even if this program is killed.
class Process {
 public:
  /// How many descriptors one holds, and how many more while it starts.
  static constexpr std::size_t descriptors_held = 5;
  static constexpr std::size_t descriptors_to_start = 6;

  /// An error's cause is the input if the program is no good, and otherwise the system.
  static Result<std::unique_ptr<Process>> start(const Launch& launch);

  Process() = default;
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // None of them blocks.
  [[nodiscard]] int requests() const { return requests_.get(); }
  [[nodiscard]] int replies() const { return replies_.get(); }
  [[nodiscard]] int errors() const { return errors_.get(); }

  /// The reaper's process id. The child and all that it starts are the reaper's descendants.
  [[nodiscard]] pid_t id() const { return reaper_; }

  /// The child then reads the end of its input.
  void end_requests() { requests_ = Descriptor(); }

  /// Once the child has ended, how: "exited with code 1".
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
