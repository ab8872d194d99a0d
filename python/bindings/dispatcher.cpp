#include "dispatcher.hpp"

#include <fmt/format.h>

#include <thread>
#include <utility>

namespace noughts::bindings {
namespace {

constexpr Seconds poll_interval{0.02};

// Guarded by the GIL.
int dispatchers_at_work = 0;
bool is_exiting = false;

void throw_if_interrupted() {
  if (is_exiting) PyErr_SetNone(PyExc_SystemExit);
  if (is_exiting || PyErr_CheckSignals() != 0) throw py::error_already_set();
}

}  // namespace

void MainThreadDispatcher::close_all() {
  is_exiting = true;
  for (const Deadline end = deadline_after(Seconds(3));
       dispatchers_at_work > 0 && Clock::now() < end;) {
    const py::gil_scoped_release released;
    std::this_thread::sleep_for(poll_interval);
  }
  // Later handlers of the exit may still use the package.
  is_exiting = false;
}

void MainThreadDispatcher::serve(const std::function<void(const std::stop_token&)>& work) {
  std::exception_ptr failure;
  std::exception_ptr interruption;
  bool is_done = false;
  thread_ = PyThread_get_thread_ident();
  thread_folder_ = proc::own_thread_folder();
  is_serving_ = true;
  std::jthread worker([&](const std::stop_token& stop) {
    try {
      work(stop);
    } catch (...) {
      failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    is_done = true;
    changed_.notify_all();
  });
  ++dispatchers_at_work;
  for (bool has_ended = false; !has_ended;) {
    PendingCall* call = nullptr;
    {
      const py::gil_scoped_release released;
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, poll_interval, [&] { return is_done || waiting_ != nullptr; });
      has_ended = is_done;
      call = std::exchange(waiting_, nullptr);
    }
    try {
      if (!interruption) throw_if_interrupted();
      if (!interruption && call != nullptr) reply_to(*call);
    } catch (...) {
      interruption = std::current_exception();
      worker.request_stop();
    }
    if (call == nullptr) continue;
    const std::scoped_lock lock(mutex_);
    call->is_done = true;
    changed_.notify_all();
  }
  // Join explicitly, because the thread's destructor would request a stop, and that would reach
  // players that outlive this call.
  worker.join();
  --dispatchers_at_work;
  is_serving_ = false;
  if (interruption || failure) std::rethrow_exception(interruption ? interruption : failure);
}

void MainThreadDispatcher::reply_to(PendingCall& call) {
  running_ = &call;
  try {
    call.reply = call.answer(call.request).cast<std::string>();
    running_ = nullptr;
    // The timeout exception may have arrived after the call returned, so cancel it.
    if (call.is_late) PyThreadState_SetAsyncExc(thread_, nullptr);
  } catch (const py::error_already_set& error) {
    running_ = nullptr;
    if (!error.matches(call.answer.attr("out_of_time"))) throw;
  }
}

OrFault<std::string> MainThreadDispatcher::ask(py::handle answer, const std::string& request,
                                               TimeLimit limit) {
  if (!is_serving_) {
    const py::gil_scoped_acquire held;
    return answer(request).cast<std::string>();
  }
  const std::scoped_lock turn(ask_mutex_);
  PendingCall call{answer, request};
  std::unique_lock lock(mutex_);
  waiting_ = &call;
  changed_.notify_all();
  const auto is_done = [&] { return call.is_done; };
  Countdown time =
      limit.counts_all_time
          ? Countdown(limit.length)
          : Countdown(limit.length, [this] { return proc::use_of_thread(thread_folder_); });
  for (Seconds wait{0}; !time.has_run_out(); time.charge(wait)) {
    wait = std::min(time.left(), poll_interval);
    if (changed_.wait_for(lock, wait, is_done)) break;
  }
  // Time is up. Raise the exception again and again, since the callable may catch it.
  for (; !is_done(); changed_.wait_for(lock, 5 * poll_interval, is_done)) {
    lock.unlock();
    {
      const py::gil_scoped_acquire held;
      if (running_ == &call) {
        call.is_late = true;
        PyThreadState_SetAsyncExc(thread_, answer.attr("out_of_time").ptr());
      }
    }
    lock.lock();
  }
  if (call.reply && !call.is_late) return std::move(*call.reply);
  return fault(Fault::Kind::timeout,
               fmt::format("gave no answer within {:g} s", limit.length.count()));
}

}  // namespace noughts::bindings
