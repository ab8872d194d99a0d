#include "dispatcher.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <thread>
#include <utility>

namespace noughts::bindings {
namespace {

constexpr Seconds glance{0.02};

// Guarded by the GIL.
int desks_at_work = 0;
bool is_exiting = false;

void watch_for_the_end() {
  if (is_exiting) PyErr_SetNone(PyExc_SystemExit);
  if (is_exiting || PyErr_CheckSignals() != 0) throw py::error_already_set();
}

// Of the thread with this folder in /proc, and of the copies that it has forked to try calls in.
proc::ProcessorUse processor_use(const std::string& thread) {
  const proc::Status own = proc::status_of(thread);
  proc::ProcessorUse use{own.own_time, own.is_runnable};
  for (const pid_t child : proc::children_of(thread)) {
    const proc::Status copy = proc::status_of(proc::folder_of(child));
    use = {use.time + copy.own_time, use.is_runnable || copy.is_runnable};
  }
  return use;
}

}  // namespace

void MainThreadDispatcher::close_all() {
  is_exiting = true;
  for (const Deadline end = deadline_after(Seconds(3)); desks_at_work > 0 && Clock::now() < end;) {
    const py::gil_scoped_release released;
    std::this_thread::sleep_for(glance);
  }
  // Later handlers of the exit may still use the package.
  is_exiting = false;
}

void MainThreadDispatcher::serve(const std::function<void(const std::stop_token&)>& work) {
  std::exception_ptr failure;
  std::exception_ptr interruption;
  bool is_done = false;
  thread_ = PyThread_get_thread_ident();
  thread_folder_ = fmt::format("/proc/self/task/{}", gettid());
  is_serving_ = true;
  std::jthread worker([&](const std::stop_token& stop) {
    try {
      work(stop);
    } catch (...) {
      failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    is_done = true;
    news_.notify_all();
  });
  ++desks_at_work;
  for (bool has_ended = false; !has_ended;) {
    Call* question = nullptr;
    {
      const py::gil_scoped_release released;
      std::unique_lock lock(mutex_);
      news_.wait_for(lock, glance, [&] { return is_done || waiting_ != nullptr; });
      has_ended = is_done;
      question = std::exchange(waiting_, nullptr);
    }
    try {
      if (!interruption) watch_for_the_end();
      if (!interruption && question != nullptr) reply_to(*question);
    } catch (...) {
      interruption = std::current_exception();
      worker.request_stop();
    }
    if (question == nullptr) continue;
    const std::scoped_lock lock(mutex_);
    question->is_done = true;
    news_.notify_all();
  }
  // A request to stop, as its destructor would make, must not reach players that live on.
  worker.join();
  --desks_at_work;
  is_serving_ = false;
  if (interruption || failure) std::rethrow_exception(interruption ? interruption : failure);
}

void MainThreadDispatcher::reply_to(Call& question) {
  running_ = &question;
  try {
    question.reply = question.answer(question.request).cast<std::string>();
    running_ = nullptr;
    // The exception may have been sent too late to be raised.
    if (question.is_late) PyThreadState_SetAsyncExc(thread_, nullptr);
  } catch (const py::error_already_set& error) {
    running_ = nullptr;
    if (!error.matches(question.answer.attr("out_of_time"))) throw;
  }
}

OrFault<std::string> MainThreadDispatcher::ask(py::handle answer, const std::string& request,
                                               TimeLimit limit) {
  if (!is_serving_) {
    const py::gil_scoped_acquire held;
    return answer(request).cast<std::string>();
  }
  const std::scoped_lock turn(turn_);
  Call question{answer, request};
  std::unique_lock lock(mutex_);
  waiting_ = &question;
  news_.notify_all();
  const auto is_done = [&] { return question.is_done; };
  Countdown time = limit.counts_all_time
                       ? Countdown(limit.length)
                       : Countdown(limit.length, [this] { return processor_use(thread_folder_); });
  for (Seconds wait{0}; !time.has_run_out(); time.charge(wait)) {
    wait = std::min(time.left(), glance);
    if (news_.wait_for(lock, wait, is_done)) break;
  }
  // It is sent again, since the callable may have caught it.
  for (; !is_done(); news_.wait_for(lock, 5 * glance, is_done)) {
    lock.unlock();
    {
      const py::gil_scoped_acquire held;
      if (running_ == &question) {
        question.is_late = true;
        PyThreadState_SetAsyncExc(thread_, answer.attr("out_of_time").ptr());
      }
    }
    lock.lock();
  }
  if (question.reply && !question.is_late) return std::move(*question.reply);
  return fault(Fault::Kind::timeout,
               fmt::format("gave no answer within {:g} s", limit.length.count()));
}

}  // namespace noughts::bindings
