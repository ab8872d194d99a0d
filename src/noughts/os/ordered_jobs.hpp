#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

#include "noughts/base/failure.hpp"
#include "noughts/os/threads.hpp"

namespace noughts {

/// Makes numbered items on several threads, and delivers them in order of number. What is delivered
/// therefore depends on neither the number of threads nor their speed. After a stop, the items that
/// were delivered are the first ones, with no gaps.
template <typename Item>
class OrderedJobs {
 public:
  /// A run of items that one thread makes, one after another.
  struct Job {
    std::uint64_t first;
    std::uint64_t end;
  };

  struct JobPlan {
    /// The numbers of all the items.
    Job all;
    /// How many items are in the job that starts at this one.
    std::function<std::uint64_t(std::uint64_t first)> job_size = [](std::uint64_t) { return 1; };
    /// 0 for every core.
    unsigned threads = 0;
    /// How many items may wait for an earlier one, which bounds memory. Threads then wait too.
    std::size_t most_waiting = 1000;
    std::stop_token stop = {};
    /// Receives the items in order. It is called from one thread at a time.
    std::function<void(std::uint64_t number, Item&)> deliver;
    /// Sees each item as soon as it is made, in any order. It never runs alongside `deliver`.
    std::function<void(std::uint64_t number, const Item&)> preview = {};
    /// Called on the thread that called `run`, after each job that this thread has done itself.
    std::function<void()> after_own_job = {};
  };

  explicit OrderedJobs(JobPlan plan)
      : plan_(std::move(plan)), next_to_make_(plan_.all.first), next_to_deliver_(plan_.all.first) {}

  /// `work` must `submit` each item of its job, until the run is ending. An exception from it or
  /// from `deliver` ends the run and comes out of here, unless it is an interruption.
  void run(const std::function<void(Job)>& work) {
    const std::stop_callback forward(plan_.stop, [this] { ending_.request_stop(); });
    const std::uint64_t items = plan_.all.end - plan_.all.first;
    const auto threads = std::clamp<std::uint64_t>(items, 1, thread_count(plan_.threads));
    run_on_threads(threads, [&](unsigned thread) {
      try {
        while (const std::optional job = take_job()) {
          work(*job);
          if (thread == 0 && plan_.after_own_job) plan_.after_own_job();
        }
      } catch (const Failure& failure) {
        ending_.request_stop();
        if (failure.error().cause != Error::Cause::interruption) throw;
      } catch (...) {
        ending_.request_stop();
        throw;
      }
    });
  }

  /// Hands in a finished item. It blocks while too many items are waiting for an earlier one.
  void submit(std::uint64_t number, Item item) {
    std::unique_lock lock(mutex_);
    const auto has_room = [&] {
      return number == next_to_deliver_ || waiting_.size() < plan_.most_waiting;
    };
    if (plan_.preview) plan_.preview(number, item);
    if (!has_room()) delivered_.wait(lock, ending_.get_token(), has_room);
    waiting_.emplace(number, std::move(item));
    while (const auto next = waiting_.extract(next_to_deliver_)) {
      plan_.deliver(next.key(), next.mapped());
      ++next_to_deliver_;
    }
    delivered_.notify_all();
  }

  /// After a run that was stopped: delivers what was made beyond the first gap.
  void deliver_stragglers() {
    for (auto& [number, item] : waiting_) plan_.deliver(number, item);
    waiting_.clear();
  }

  /// Requested on a stop, and when another thread has failed.
  [[nodiscard]] std::stop_token ending() const { return ending_.get_token(); }

 private:
  std::optional<Job> take_job() {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t first = next_to_make_;
    if (first >= plan_.all.end || ending_.stop_requested()) return std::nullopt;
    next_to_make_ += std::min(plan_.job_size(first), plan_.all.end - first);
    return Job{first, next_to_make_};
  }

  JobPlan plan_;
  std::stop_source ending_;
  std::mutex mutex_;
  std::condition_variable_any delivered_;
  std::uint64_t next_to_make_;
  std::uint64_t next_to_deliver_;
  std::map<std::uint64_t, Item> waiting_;
};

}  // namespace noughts
