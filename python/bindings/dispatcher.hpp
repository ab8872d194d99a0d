#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "noughts/bots/channel.hpp"
#include "noughts/game/fault.hpp"
#include "noughts/os/countdown.hpp"

namespace noughts::bindings {

namespace py = pybind11;

/// The thread that called from Python, while the library works on another. It runs the callables,
/// which may rely on their thread, and watches for Ctrl-C.
class MainThreadDispatcher {
 public:
  /// Requires the GIL. Ends the work of daemon threads, which must not outlive the interpreter.
  static void close_all();

  /// Requires the GIL, which `work` runs without. Throws what that throws, or what a signal's
  /// handler raised, once `work` has stopped.
  void serve(const std::function<void(const std::stop_token&)>& work);

  /// What `answer` makes of `request`. Past the limit, its `out_of_time` is raised in it.
  /// Requires a thread without the GIL. Outside `serve` it is
  /// called at once, and has no limit.
  OrFault<std::string> ask(py::handle answer, const std::string& request, TimeLimit limit);

 private:
  struct PendingCall {
    py::handle answer;
    const std::string& request;
    std::optional<std::string> reply = {};
    bool is_late = false;
    bool is_done = false;
  };

  void reply_to(PendingCall& call);

  std::atomic<bool> is_serving_ = false;
  unsigned long thread_ = 0;
  std::string thread_folder_;
  /// Held by whoever is asking, so that a limit does not run during another's question.
  std::mutex ask_mutex_;
  std::mutex mutex_;
  std::condition_variable changed_;
  PendingCall* waiting_ = nullptr;
  /// Guarded by the GIL.
  PendingCall* running_ = nullptr;
};

}  // namespace noughts::bindings
