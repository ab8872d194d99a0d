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

/// Runs the library's work on another thread, while the thread that called from Python stays free
/// for two jobs. It runs the user's callables, which may rely on being on that thread, and it
/// watches for Ctrl-C.
class MainThreadDispatcher {
 public:
  /// Requires the GIL. Ends the work of daemon threads, which must not outlive the interpreter.
  static void close_all();

  /// Requires the GIL, which `work` runs without. Throws what that throws, or what a signal's
  /// handler raised, once `work` has stopped.
  void serve(const std::function<void(const std::stop_token&)>& work);

  /// Has the serving thread call `answer(request)`, and waits for the result. If the limit passes,
  /// the exception `answer.out_of_time` is raised in the call. Requires a thread that does not hold
  /// the GIL. Outside `serve`, the call is made directly and has no limit.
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
  /// Held throughout `ask`, so that one thread's time limit does not run during another's call.
  std::mutex ask_mutex_;
  std::mutex mutex_;
  std::condition_variable changed_;
  PendingCall* waiting_ = nullptr;
  /// Guarded by the GIL.
  PendingCall* running_ = nullptr;
};

}  // namespace noughts::bindings
