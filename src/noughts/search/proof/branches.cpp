#include "noughts/search/proof/branches.hpp"

namespace noughts::proof {

ProofNumbers Branches::combine() {
  std::uint32_t easiest = ProofNumbers::infinite;
  std::uint64_t hardest = 0;
  std::uint64_t sum = 0;
  std::size_t kept = 0;
  runner_up_ = ProofNumbers::infinite;
  open_moves_ = 0;
  for (std::size_t index = 0; index < size_; ++index) {
    const auto [cell, numbers] = branches_[index];
    if (numbers.disproof == 0) continue;
    open_moves_ |= only(cell);
    sum += numbers.disproof;
    hardest = std::max<std::uint64_t>(hardest, numbers.disproof);
    runner_up_ = std::min(runner_up_, std::max(easiest, numbers.proof));
    if (numbers.proof < easiest) best_ = kept;
    easiest = std::min(easiest, numbers.proof);
    branches_[kept++] = branches_[index];
  }
  size_ = kept;
  // Refutations of the attacker's moves share much, so a plain sum would overrate them.
  if (attacker_moves_) sum = (sum + hardest) / 2;
  const std::uint32_t finite = std::min<std::uint64_t>(sum, ProofNumbers::infinite - 1);
  combined_ = {.proof = easiest, .disproof = easiest == 0 ? ProofNumbers::infinite : finite};
  return for_mover(combined_);
}

ProofNumbers Branches::limits_for_best(ProofNumbers limits) const {
  const ProofNumbers own = for_mover(limits);
  // Staying well past the runner-up saves switching to and fro between two moves.
  const std::uint64_t switch_limit =
      (std::uint64_t{runner_up_} * (attacker_moves_ ? 6 : 3) / 2) + 1;
  return for_mover(
      {.proof = static_cast<std::uint32_t>(std::min<std::uint64_t>(own.proof, switch_limit)),
       .disproof = own.disproof - combined_.disproof + branches_[best_].numbers.disproof});
}

}  // namespace noughts::proof
