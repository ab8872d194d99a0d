#include "noughts/match/simulation.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

#include "noughts/match/kernel.hpp"
#include "noughts/match/threads.hpp"

namespace noughts {
namespace {

using Kernels = std::vector<std::shared_ptr<const Kernel>>;

// Each thread that records holds a batch of games, and more threads would only queue to write.
constexpr unsigned most_recording_threads = 4;

// A match cut into numbered jobs. Threads take them in order, and a job's number seeds its dice.
class Jobs {
 public:
  Jobs(const Kernels& kernels, const MatchPlan& plan)
      : kernels_(kernels),
        plan_(plan),
        games_per_job_(kernels.size() *
                       std::min(kernels.front()->batch_size(), kernels.back()->batch_size())),
        count_((plan.games / games_per_job_) + (plan.games % games_per_job_ != 0 ? 1 : 0)) {}

  [[nodiscard]] std::uint64_t count() const { return count_; }

  // Returns this thread's share of the score.
  MatchScore work(bool reports_progress) {
    try {
      return work_until_done(reports_progress);
    } catch (...) {
      abandoned_.request_stop();
      throw;
    }
  }

 private:
  using Records = std::array<std::vector<GameRecord>, 2>;

  MatchScore work_until_done(bool reports_progress) {
    MatchScore score;
    Records records;
    while (!plan_.stop.stop_requested() && !abandoned_.stop_requested()) {
      const std::uint64_t job = next_to_play_.fetch_add(1, std::memory_order_relaxed);
      if (job >= count_) break;
      const std::size_t games = std::min(games_per_job_, plan_.games - (job * games_per_job_));
      score.as_x += play(job, games, 0, records);
      if (kernels_.size() == 2) score.as_o += play(job, games, 1, records).reversed();
      if (plan_.on_game) deliver(job, games, records);
      if (reports_progress && plan_.on_progress) plan_.on_progress((job * games_per_job_) + games);
    }
    return score;
  }

  Score play(std::uint64_t job, std::size_t games, std::size_t seating, Records& records) const {
    const std::size_t share = (games + kernels_.size() - 1 - seating) / kernels_.size();
    if (plan_.on_game) records[seating].resize(share);
    return kernels_[seating]->play(Rng(plan_.seed, (2 * job) + seating), share, records[seating]);
  }

  void deliver(std::uint64_t job, std::size_t games, const Records& records) {
    std::unique_lock lock(delivery_);
    if (!delivered_.wait(lock, abandoned_.get_token(), [&] { return next_to_deliver_ == job; })) {
      return;
    }
    for (std::size_t game = 0; game < games; ++game) {
      plan_.on_game(records[game % kernels_.size()][game / kernels_.size()]);
    }
    ++next_to_deliver_;
    delivered_.notify_all();
  }

  const Kernels& kernels_;
  const MatchPlan& plan_;
  const std::uint64_t games_per_job_;
  const std::uint64_t count_;
  std::stop_source abandoned_;
  std::atomic<std::uint64_t> next_to_play_ = 0;
  std::mutex delivery_;
  std::condition_variable_any delivered_;
  std::uint64_t next_to_deliver_ = 0;
};

}  // namespace

Simulation::Simulation(const Policy& first, const Policy& second, Sides sides) {
  kernels_.push_back(make_kernel(first, second));
  if (sides == Sides::alternating) kernels_.push_back(make_kernel(second, first));
}

MatchScore Simulation::run(const MatchPlan& plan) const {
  Jobs jobs(kernels_, plan);
  unsigned threads = plan.threads != 0 ? plan.threads : available_cores();
  if (plan.on_game) threads = std::min(threads, most_recording_threads);

  std::vector<MatchScore> shares(std::clamp<std::uint64_t>(jobs.count(), 1, threads));
  run_on_threads(shares.size(), [&](unsigned thread) { shares[thread] = jobs.work(thread == 0); });
  MatchScore score;
  for (const MatchScore& share : shares) {
    score.as_x += share.as_x;
    score.as_o += share.as_o;
  }
  return score;
}

}  // namespace noughts
