#pragma once

#include <optional>

#include "noughts/host/process/reaper/broker.hpp"

namespace noughts::reaper {

/// The first argument of a reaper that bubblewrap has started.
inline constexpr std::string_view inside_option = "--inside";

/// One program in the sandbox that a plan describes, as the reaper sees it from outside.
class Sandbox {
 public:
  explicit Sandbox(SandboxPlan plan) : plan_(std::move(plan)) {}

  /// Builds the sandbox and starts the command in it. Returns 0, an errno or `sandbox_failed`.
  int start(Strings command);

  /// The program, or the bubblewrap that holds it.
  [[nodiscard]] pid_t child() const { return child_; }

  /// Null if the plan needs none.
  [[nodiscard]] Broker* broker() { return broker_ ? &*broker_ : nullptr; }

  /// The program's wait status, given that of the reaper's child.
  [[nodiscard]] int status_of_program(int status_of_child) const;

  /// Checks the limits that the kernel does not enforce. Returns `wrote_too_much` or
  /// `started_too_many` if the program has passed one.
  [[nodiscard]] std::optional<int> limit_passed() const;

 private:
  [[nodiscard]] long bytes_held() const;
  /// Runs in the forked child, which confines itself and becomes the program or bubblewrap.
  [[noreturn]] void enter(const SandboxFolder& scratch, Strings command);

  SandboxPlan plan_;
  std::optional<SandboxFolder> scratch_;
  std::optional<Broker> broker_;
  Descriptor status_socket_;
  pid_t child_ = 0;
  long bytes_at_start_ = 0;
};

/// Serves as process 1 under bubblewrap: runs the command with the plan's rights, and tells the
/// reaper outside how it ended. Bubblewrap itself would turn a signal into an exit code.
int run_inside(const SandboxPlan& plan, const Strings& command);

}  // namespace noughts::reaper
