// train_expert FILE ROUNDS SEED: trains the expert's network from random weights, on its own games
// alone. The weights do not depend on the number of threads.
#include <fmt/format.h>

#include <atomic>

#include "../trainer.hpp"
#include "noughts/os/threads.hpp"
#include "trainer.hpp"

namespace noughts::training {
namespace {

constexpr std::size_t games_a_round = 200;
constexpr float first_nodes = 200;
constexpr float last_nodes = 3000;
constexpr std::size_t examples_a_batch = 512;
constexpr std::size_t studies_an_example = 16;
constexpr float first_rate = 2e-3F;
constexpr float last_rate = 2e-5F;

class ExpertCourse {
 public:
  explicit ExpertCourse(std::uint64_t seed)
      : seed_(seed), rng_(seed), student_(std::make_unique<Trainer>(rng_)) {}

  // The last round's games are learnt while the next one's are played, by the weights of before.
  void run_round(std::uint64_t round, float done) {
    const auto network = std::make_unique<ultimate::Network>(*student_->rounded());
    const auto nodes = static_cast<std::uint64_t>(std::lerp(first_nodes, last_nodes, done));
    std::vector<std::vector<Example>> games(games_a_round);
    std::atomic<std::size_t> jobs = 0;
    run_on_threads(thread_count(0), [&](unsigned /*number*/) {
      for (std::size_t job = 0; (job = jobs++) <= games.size();) {
        if (job == 0) {
          learn(std::lerp(first_rate, last_rate, done));
        } else {
          games[job - 1] = play_itself(*network, nodes, Rng(seed_, (round * games_a_round) + job));
        }
      }
    });
    fresh_ = std::move(games);
  }

  void report(std::uint64_t round) {
    fmt::print("round {}: {} positions, root mean square error {:.4f}\n", round, examples_.size(),
               std::sqrt(errors_ / std::max(studied_, 1.0)));
    errors_ = studied_ = 0;
  }

  [[nodiscard]] std::string weights() const {
    const std::unique_ptr rounded = student_->rounded();
    return {reinterpret_cast<const char*>(rounded.get()), sizeof(*rounded)};
  }

 private:
  void learn(float rate) {
    const std::size_t before = examples_.size();
    for (const std::vector<Example>& game : fresh_)
      examples_.insert(examples_.end(), game.begin(), game.end());
    const std::size_t batches = (examples_.size() - before) * studies_an_example / examples_a_batch;
    // Early games are poor, so only the latest half is gone over.
    const std::size_t recent = examples_.size() / 2;
    std::vector<Example> batch(examples_a_batch);
    for (std::size_t number = 0; number < batches; ++number) {
      // All are fetched first, so that their cache misses overlap.
      for (Example& example : batch) example = examples_[examples_.size() - 1 - rng_.below(recent)];
      for (const Example& example : batch)
        errors_ += student_->study(turned(example, rng_.below(8)));
      studied_ += examples_a_batch;
      student_->step(rate);
    }
  }

  std::uint64_t seed_;
  Rng rng_;
  std::unique_ptr<Trainer> student_;
  std::vector<std::vector<Example>> fresh_;
  std::vector<Example> examples_;
  double errors_ = 0;
  double studied_ = 0;
};

}  // namespace
}  // namespace noughts::training

int main(int argc, char** argv) {
  return noughts::training::run_trainer<noughts::training::ExpertCourse>({argv, argv + argc});
}
