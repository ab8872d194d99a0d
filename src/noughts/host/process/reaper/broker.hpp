#pragma once

#include <linux/seccomp.h>

#include <set>

#include "noughts/host/process/reaper/sandbox_folder.hpp"
#include "noughts/host/process/reaper/system.hpp"

namespace noughts::reaper {

/// Answers the system calls that Landlock does not govern and that a program still needs, such as
/// chmod, connect and kill. The seccomp filter of host/sandbox/call_filter.cpp suspends each such
/// call and sends it here. Under bubblewrap the broker only connects the program to a proxy.
///
/// The program can change its memory while a call waits. So a call with a path or an address is
/// never let through after a check: the broker makes it itself, on the object that it checked.
class Broker {
 public:
  Broker(Descriptor listener, const SandboxPlan& plan, const SandboxFolder& scratch)
      : listener_(std::move(listener)),
        own_folders_{scratch.root(), plan.writable},
        proxy_port_(plan.proxy_port),
        has_own_network_(!plan.uses_landlock()) {}

  /// Readable when a call waits.
  [[nodiscard]] int descriptor() const { return listener_.get(); }

  /// Receives one waiting call, decides on it, and resumes the caller.
  void answer_next();

 private:
  /// The call's return value, or minus its errno, or `let_through` to have the kernel make the
  /// call.
  using CallResult = long;

  CallResult answer();
  static CallResult change_mode(const Descriptor& file, unsigned long mode);
  [[nodiscard]] CallResult change_times() const;
  /// `from` and `to` are the indexes of the call's arguments that hold the paths.
  [[nodiscard]] CallResult move_file(int from_folder, int from, int to_folder, int to,
                                     unsigned flags) const;
  [[nodiscard]] CallResult open_terminal() const;
  CallResult connect_socket();
  bool is_own_listener(const std::string& abstract_name);
  [[nodiscard]] CallResult hand_over(const Descriptor& file, int number, bool closes_on_exec) const;

  /// The argument of the waiting call that has this index.
  [[nodiscard]] int int_argument(int argument) const {
    return static_cast<int>(call_.data.args[argument]);
  }
  [[nodiscard]] std::string caller() const { return "/proc/" + std::to_string(call_.pid); }
  /// At most `size` bytes from the address in that argument.
  [[nodiscard]] std::string bytes_at(int argument, std::size_t size) const;
  [[nodiscard]] std::string path_at(int argument) const;
  /// The file that the caller means by this descriptor and path, if it is the caller's to change.
  /// Otherwise the result is closed, and `errno` says why.
  [[nodiscard]] Descriptor own_file(int folder, std::string path, int flags = 0) const;

  Descriptor listener_;
  Strings own_folders_;
  long proxy_port_;
  bool has_own_network_;
  seccomp_notif call_{};
  std::set<std::string> own_listeners_;
};

}  // namespace noughts::reaper
