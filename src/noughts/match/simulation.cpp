#include "noughts/match/simulation.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>

#include "noughts/match/kernels/kernel.hpp"
#include "noughts/os/ordered_jobs.hpp"

namespace noughts {
namespace {

using Kernels = std::vector<std::shared_ptr<const Kernel>>;

// Each thread that records holds a batch of games, and more threads would only queue to write.
constexpr unsigned most_recording_threads = 4;

struct Batch {
  MatchScore score = {};
  /// The games of each kernel, if the caller wants them.
  std::array<std::vector<GameRecord>, 2> records = {};
};

// A match cut into numbered batches, each with a generator seeded by its number.
class Batches {
 public:
  Batches(const Kernels& kernels, const MatchPlan& plan)
      : kernels_(kernels),
        plan_(plan),
        size_(kernels.size() *
              std::min(kernels.front()->batch_size(), kernels.back()->batch_size())) {}

  [[nodiscard]] std::uint64_t count() const { return parts_of(plan_.games, size_); }

  void play(std::uint64_t number, Batch& into) const {
    const std::size_t games = std::min(size_, plan_.games - (number * size_));
    for (std::size_t seating = 0; seating < kernels_.size(); ++seating) {
      const std::size_t share = (games + kernels_.size() - 1 - seating) / kernels_.size();
      if (plan_.on_game) into.records[seating].resize(share);
      const Score for_x = kernels_[seating]->play(Rng(plan_.seed, (2 * number) + seating), share,
                                                  into.records[seating]);
      seating == 0 ? into.score.as_x += for_x : into.score.as_o += for_x.reversed();
    }
  }

  void record(const Batch& batch) const {
    for (std::size_t game = 0; game < batch.score.total().games(); ++game) {
      plan_.on_game(batch.records[game % kernels_.size()][game / kernels_.size()]);
    }
  }

  static std::uint64_t parts_of(std::uint64_t whole, std::uint64_t part) {
    return (whole / part) + (whole % part != 0 ? 1 : 0);
  }

 private:
  const Kernels& kernels_;
  const MatchPlan& plan_;
  std::uint64_t size_;
};

}  // namespace

Simulation::Simulation(const Policy& first, const Policy& second, Sides sides) {
  kernels_.push_back(make_kernel(first, second));
  if (sides == Sides::alternating) kernels_.push_back(make_kernel(second, first));
}

MatchScore Simulation::run(const MatchPlan& plan) const {
  const Batches batches(kernels_, plan);
  const unsigned threads =
      std::min(thread_count(plan.threads), plan.on_game ? most_recording_threads : UINT_MAX);
  // A quick kernel's batch takes microseconds, so a job has several, or threads would queue for
  // jobs.
  const bool in_bulk = !plan.on_game && kernels_.front()->batch_size() > 1000 &&
                       kernels_.back()->batch_size() > 1000;
  const std::uint64_t per_job =
      in_bulk ? std::clamp<std::uint64_t>(batches.count() / threads / 64, 1, 16) : 1;

  MatchScore score;
  std::atomic<std::uint64_t> played = 0;
  const auto deliver = [&](std::uint64_t, const Batch& batch) {
    if (plan.on_game) batches.record(batch);
    score.as_x += batch.score.as_x;
    score.as_o += batch.score.as_o;
    played = score.total().games();
  };
  const auto report_progress = [&] {
    if (plan.on_progress) plan.on_progress(played);
  };
  OrderedJobs<Batch> jobs({.all = {0, Batches::parts_of(batches.count(), per_job)},
                           .threads = threads,
                           .most_waiting = plan.on_game ? 0U : 10'000U,
                           .stop = plan.stop,
                           .deliver = deliver,
                           .after_own_job = report_progress});
  jobs.run([&](OrderedJobs<Batch>::Job job) {
    Batch batch;
    const std::uint64_t first = job.first * per_job;
    for (std::uint64_t done = 0; done < std::min(per_job, batches.count() - first); ++done) {
      batches.play(first + done, batch);
    }
    jobs.submit(job.first, std::move(batch));
  });
  return score;
}

}  // namespace noughts
