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
#include "noughts/bots/channel.hpp"
#include "noughts/host/process/process.hpp"

namespace noughts {

/// How to ask the children of one command to exit, for protocols whose programs expect the end of
/// their input and may save a file then.
struct Farewell {
  /// Sent before the input is closed, such as UGI's `quit`.
  std::string words = {};
  /// How many children in a row did not exit when asked. After two, the rest are killed at once.
  std::atomic<int> overstays = 0;
};

/// A Channel to a child process, over pipes. Whatever the child does, every wait ends by its
/// deadline and memory stays bounded.
class PipeChannel : public Channel {
 public:
  /// Without `farewell`, the child is killed with no warning.
  PipeChannel(Launch launch, std::stop_token stop, std::shared_ptr<Farewell> farewell = nullptr)
      : launch_(std::move(launch)), stop_(std::move(stop)), farewell_(std::move(farewell)) {}
  ~PipeChannel() override { let_it_leave(); }

  OrFault<std::string> ask(std::string_view request, TimeLimit limit,
                           const Recogniser& is_answer) final;
  /// Time during which this process was stopped, as by Ctrl-Z, is left out.
  [[nodiscard]] std::optional<Seconds> last_wait() const final { return last_wait_; }
  [[nodiscard]] bool is_open() const final { return process_ != nullptr; }
  void close() final;
  tl::unexpected<Fault> fail(Fault::Kind kind, std::string message) final;
  [[nodiscard]] std::string with_original_paths(std::string text) const final;
  std::optional<std::string> overhear(Seconds wait, const Recogniser& is_answer) final;
  void send_and_catch_up(std::string_view bytes, Seconds limit) final;
  [[nodiscard]] std::size_t unread_bytes() const final;

  /// Sets how the next child is started.
  void start_with(Launch launch) { launch_ = std::move(launch); }

 private:
  std::optional<std::string> next_answer(const Recogniser& is_answer);
  /// Returns whether anything happened within a short wait.
  bool pump(std::string_view& request, Seconds at_most);
  bool read_errors();
  void let_it_leave();

  Launch launch_;
  std::stop_token stop_;
  std::shared_ptr<Farewell> farewell_;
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
