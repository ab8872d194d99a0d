#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "noughts/base/line_buffer.hpp"
#include "noughts/game/deadline.hpp"
#include "noughts/game/fault.hpp"
#include "noughts/host/process/process.hpp"
#include "noughts/os/countdown.hpp"

namespace noughts {

/// How children that expect the end of their input are told to go.
struct Parting {
  std::string words = {};
  /// How many in a row did not go when told. After a few, the rest are not waited for.
  std::atomic<int> overstays = 0;
};

/// A conversation in lines with a child. Whatever the child does, every wait ends by its deadline
/// and memory stays bounded.
class Channel {
 public:
  /// Says whether a line is the answer. Other lines are kept for the report of a fault.
  using Recogniser = std::function<bool(std::string_view line)>;

  /// Without `parting`, the child is killed unwarned.
  Channel(Launch launch, std::stop_token stop, std::shared_ptr<Parting> parting = nullptr)
      : launch_(std::move(launch)), stop_(std::move(stop)), parting_(std::move(parting)) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() { let_it_leave(); }

  [[nodiscard]] bool is_open() const { return process_ != nullptr; }

  /// Starts the child if it is not running, sends `request` as it is, and waits for the answer.
  /// A fault ends the child. If it cannot be started, that is thrown as a Failure.
  OrFault<std::string> ask(std::string_view request, TimeLimit limit, const Recogniser& is_answer);

  /// How long the last `ask` waited, while this process was not stopped.
  [[nodiscard]] Seconds last_wait() const { return last_wait_; }

  /// The next answer that comes within `wait`, unasked. Requires a running child.
  std::optional<std::string> overhear(Seconds wait, const Recogniser& is_answer);

  /// Sends a few bytes, and drops all that the child says before it has read them or `limit` ends.
  void send_and_catch_up(std::string_view bytes, Seconds limit);

  /// How many of the bytes that were sent it has not yet read.
  [[nodiscard]] std::size_t unread_bytes() const;

  /// Ends the child, and returns a fault that holds its last output.
  tl::unexpected<Fault> fail(Fault::Kind kind, std::string message);

  /// Ends the child. The next `ask` starts another.
  void close();

  /// Children are started so from now on.
  void start_with(Launch launch) { launch_ = std::move(launch); }

 private:
  std::optional<std::string> next_answer(const Recogniser& is_answer);
  /// Returns whether anything happened within a short wait.
  bool pump(std::string_view& request, Seconds at_most);
  bool read_errors();
  void let_it_leave();

  Launch launch_;
  std::stop_token stop_;
  std::shared_ptr<Parting> parting_;
  std::unique_ptr<Process> process_;
  LineBuffer lines_{longest_line};
  std::array<char, 16'384> buffer_{};
  std::string_view unread_;
  bool replies_ended_ = false;
  bool errors_ended_ = false;
  Seconds last_wait_{0};
  std::string said_;
  std::string error_output_;

  static constexpr std::size_t longest_line = 1U << 22U;
};

}  // namespace noughts
