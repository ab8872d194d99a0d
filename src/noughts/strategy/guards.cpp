#include "noughts/strategy/guards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "noughts/base/failure.hpp"
#include "noughts/notation/print.hpp"

namespace noughts {
namespace {

class Watched final : public Policy {
 public:
  Watched(SharedPolicy policy, std::function<void()> on_ask)
      : Policy(policy->geometry()), policy_(std::move(policy)), on_ask_(std::move(on_ask)) {}

  [[nodiscard]] Choice choose(Position position) const override {
    on_ask_();
    return policy_->choose(position);
  }
  [[nodiscard]] bool is_uniform() const override { return policy_->is_uniform(); }
  [[nodiscard]] bool is_slow() const override { return policy_->is_slow(); }

 private:
  SharedPolicy policy_;
  std::function<void()> on_ask_;
};

}  // namespace

Choice checked_choice(const Policy& policy, Position position) {
  const auto broken = [&](std::string_view how) {
    return Failure(
        {fmt::format("at {} the policy gave {}", to_text(policy.geometry(), position), how),
         Error::Cause::player});
  };
  Choice choice = policy.choose(position);
  const Cells free = policy.geometry().free(position);
  Cells seen = 0;
  std::uint64_t total = 0;
  auto kept = choice.begin();
  for (const WeightedMove& move : choice) {
    if (move.weight == 0) continue;
    if (move.cell < 0 || move.cell >= max_cells || !contains(free, move.cell))
      throw broken(fmt::format("{}, which is no free cell", move.cell));
    if (move.weight > max_total_weight - total) throw broken("weights that add up to over 2^56");
    total += move.weight;
    if (contains(seen, move.cell)) {
      std::ranges::find(choice.begin(), kept, move.cell, &WeightedMove::cell)->weight +=
          move.weight;
    } else {
      *kept++ = move;
    }
    seen |= only(move.cell);
  }
  if (total == 0) throw broken("no move");
  choice.erase(kept, choice.end());
  return choice;
}

SharedPolicy watched(SharedPolicy policy, std::function<void()> on_ask) {
  return std::make_shared<Watched>(std::move(policy), std::move(on_ask));
}

}  // namespace noughts
