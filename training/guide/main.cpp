// train_guide FILE ROUNDS SEED: trains the Maker-Breaker prover's network from random weights, on
// its own guesses alone. The weights do not depend on the number of threads.
#include <fmt/format.h>

#include <atomic>

#include "../trainer.hpp"
#include "noughts/os/threads.hpp"
#include "noughts/search/breaker/prover.hpp"
#include "trainer.hpp"

namespace noughts::training {
namespace {

constexpr std::size_t walks_a_round = 128;
constexpr std::size_t examples_kept = 400'000;
constexpr int reviews_a_example = 10;
constexpr float first_rate = 4e-4F;
constexpr float last_rate = 5e-6F;

std::uint64_t nodes_to_prove(const breaker::CostNetwork& network, const Geometry& geometry) {
  constexpr std::uint64_t most = 1'000'000;
  breaker::Prover prover(geometry, {.transpositions = 64U << 20U, .network = &network});
  prover.defend({.free = geometry.all()}, breaker::hopeless,
                [&](const auto&) { return prover.nodes() > most; });
  return prover.nodes();
}

class Course {
 public:
  explicit Course(std::uint64_t seed) : seed_(seed), rng_(seed), pupil_(rng_) {}

  // The last round's examples are learnt while the next one's are made, by the weights of before.
  void run_round(std::uint64_t round, float done) {
    const float rate = first_rate + ((last_rate - first_rate) * done);
    const std::string weights = pupil_.rounded_weights();
    const breaker::CostNetwork network(weights);
    std::vector<std::vector<Example>> walks(walks_a_round);
    std::atomic<std::size_t> jobs = 0;
    run_on_threads(thread_count(0), [&](unsigned /*number*/) {
      for (std::size_t job = 0; (job = jobs++) <= walks.size();) {
        if (job == 0) {
          learn(rate);
        } else {
          walks[job - 1] = walk(network, Rng(seed_, (round * walks_a_round) + job));
        }
      }
    });
    fresh_ = std::move(walks);
  }

  void report(std::uint64_t round) {
    const std::string weights = pupil_.rounded_weights();
    const breaker::CostNetwork network(weights);
    fmt::print("round {}: {} examples, mean error {:.3f}; nodes for 8,7,5 {}, for 10,6,5 {}\n",
               round, examples_,
               errors_ / static_cast<double>(std::max<std::uint64_t>(examples_ - reported_, 1)),
               nodes_to_prove(network, Geometry::make(8, 7, 5).value()),
               nodes_to_prove(network, Geometry::make(10, 6, 5).value()));
    errors_ = 0;
    reported_ = examples_;
  }

  [[nodiscard]] std::string weights() const { return pupil_.rounded_weights(); }

 private:
  void learn(float rate) {
    for (const std::vector<Example>& examples : fresh_) {
      for (const Example& example : examples) {
        errors_ += pupil_.learn(example, rate);
        if (kept_.size() < examples_kept) kept_.emplace_back();
        kept_[examples_++ % examples_kept] = example;
        // Early examples rest on poor guesses, so only the latest quarter is gone over again.
        const std::size_t recent = std::min<std::size_t>(kept_.size(), (examples_ / 4) + 1);
        for (int review = 0; review < reviews_a_example; ++review)
          pupil_.learn(kept_[(examples_ - 1 - rng_.below(recent)) % examples_kept], rate);
      }
    }
  }

  std::uint64_t seed_;
  Rng rng_;
  Trainer pupil_;
  std::vector<std::vector<Example>> fresh_;
  std::vector<Example> kept_;
  std::uint64_t examples_ = 0;
  std::uint64_t reported_ = 0;
  double errors_ = 0;
};

}  // namespace
}  // namespace noughts::training

int main(int argc, char** argv) {
  return noughts::training::run_trainer<noughts::training::Course>({argv, argv + argc});
}
