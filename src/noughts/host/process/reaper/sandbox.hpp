#pragma once

#include <optional>

#include "noughts/host/process/reaper/broker.hpp"

namespace noughts::reaper {

/// The first argument of a reaper that bubblewrap has started.
inline constexpr std::string_view inside_option = "--inside";

/// One program in the sandbox that a plan describes, as the reaper sees it from outside.
class Sandbox {
 public:
  explicit Sandbox(Plan plan) : plan_(std::move(plan)) {}

  /// Returns the first report of link.hpp.
  int start(Words command);

  /// The program, or the bubblewrap that holds it.
  [[nodiscard]] pid_t child() const { return child_; }

  /// Null if the plan needs none.
  [[nodiscard]] Broker* broker() { return broker_ ? &*broker_ : nullptr; }

  /// The program's wait status, given that of the reaper's child.
  [[nodiscard]] int status_of_program(int status_of_child) const;

  /// The report of link.hpp for a limit that the program has passed and the kernel does not
  /// enforce.
  [[nodiscard]] std::optional<int> limit_passed() const;

 private:
  [[nodiscard]] long bytes_held() const;
  [[noreturn]] void enter(const Scratch& scratch, Words command);

  Plan plan_;
  std::optional<Scratch> scratch_;
  std::optional<Broker> broker_;
  Descriptor news_;
  pid_t child_ = 0;
  long bytes_at_start_ = 0;
};

/// Serves as process 1 under bubblewrap: runs the command with the plan's rights, and tells the
/// reaper outside how it ended. Bubblewrap itself would turn a signal into an exit code.
int run_inside(const Plan& plan, const Words& command);

}  // namespace noughts::reaper
