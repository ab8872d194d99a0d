#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "noughts/base/json.hpp"
#include "noughts/game/deadline.hpp"
#include "noughts/host/process/process.hpp"
#include "noughts/host/sandbox/public_proxy.hpp"
#include "noughts/host/scratch_folder.hpp"
#include "noughts/os/process_tree.hpp"

namespace noughts::gui {

struct BrowserSettings {
  /// The user's choice, if any.
  std::optional<std::string> program = {};
  bool in_sandbox = true;
  bool has_network = false;
};

/// A headless Chromium, spoken to over its DevTools pipe. It sees none of the user's files. Threads
/// may share one. Its end, or a failure to start, is thrown as a Failure.
class Browser {
 public:
  /// Gets a session's events, on a thread of the browser's. It may `send`, but not `call`.
  using Listener = std::function<void(const std::string& method, const Json& parameters)>;

  /// How often a call looks up from its wait.
  static constexpr Seconds glance{0.05};

  explicit Browser(const BrowserSettings& settings);

  /// The whole answer, with its `result` or its `error`. Nothing if `gives_up` says so first, which
  /// is asked at each glance and may make calls. `session` is empty for the browser itself.
  std::optional<Json> call(const std::string& session, std::string_view method, Json parameters,
                           const std::function<bool()>& gives_up);
  /// The same, until the browser as a whole has been charged `limit`, as by a Countdown.
  std::optional<Json> call(const std::string& session, std::string_view method, Json parameters,
                           Seconds limit, const std::stop_token& stop = {});
  /// The same, where the answer does not matter. Returns the request's number.
  int send(const std::string& session, std::string_view method, Json parameters,
           bool is_awaited = false);

  /// Hidden tabs can be made only while it has one that is not.
  void keep_a_window();

  /// An empty listener takes the last away, and waits for it to finish.
  void listen(const std::string& session, Listener listener);
  [[nodiscard]] bool has_ended();
  /// Whether none of its threads has a processor, or is waiting for one.
  [[nodiscard]] bool is_blocked() const { return !proc::use_below(process_->id()).is_runnable; }

 private:
  void read_messages(const std::stop_token& stop);
  void deliver(std::string_view text);

  std::optional<ScratchFolder> profile_;
  std::optional<PublicProxy> proxy_;
  std::unique_ptr<Process> process_;
  std::once_flag window_;
  std::mutex writing_;
  std::mutex listening_;
  std::map<std::string, Listener> listeners_;
  std::mutex mutex_;
  std::condition_variable has_answer_;
  std::map<int, std::optional<Json>> answers_;
  std::string last_errors_;
  int requests_ = 0;
  bool has_answered_ = false;
  bool has_ended_ = false;
  std::jthread reader_;
};

/// Starts a browser when one is first needed, and keeps it for all who hold this.
class SharedBrowser {
 public:
  std::shared_ptr<Browser> get(const BrowserSettings& settings) {
    const std::scoped_lock lock(mutex_);
    if (!browser_ || browser_->has_ended()) browser_ = std::make_shared<Browser>(settings);
    return browser_;
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<Browser> browser_;
};

}  // namespace noughts::gui
