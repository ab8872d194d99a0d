#pragma once

#include <array>
#include <cstddef>

#include "noughts/game/cells.hpp"
#include "noughts/search/proof/numbers.hpp"

namespace noughts::proof {

/// The moves of one node with their proof numbers: the arithmetic of proof-number search.
class Branches {
 public:
  explicit Branches(bool attacker_moves) : attacker_moves_(attacker_moves) {}

  void add(Cell cell, ProofNumbers numbers) { branches_[size_++] = {cell, for_mover(numbers)}; }

  /// The node's own numbers. Also picks the `best` move and drops those that are refuted.
  ProofNumbers combine();

  /// The moves that were not yet refuted at the last `combine`.
  [[nodiscard]] Cells open_moves() const { return open_moves_; }
  /// The easiest move to prove good. This and what follows require an open move.
  [[nodiscard]] Cell best() const { return branches_[best_].cell; }
  /// How far to search `best` before the node reaches `limits` or another move looks much better.
  [[nodiscard]] ProofNumbers limits_for_best(ProofNumbers limits) const;
  void update_best(ProofNumbers numbers) { branches_[best_].numbers = for_mover(numbers); }

 private:
  // In a branch, `proof` is the number for the mover's success, whether the mover attacks or
  // defends.
  struct Branch {
    Cell cell;
    ProofNumbers numbers;
  };

  // Converts the attacker's numbers to the mover's, or back.
  [[nodiscard]] ProofNumbers for_mover(ProofNumbers numbers) const {
    return attacker_moves_ ? numbers : ProofNumbers{numbers.disproof, numbers.proof};
  }

  bool attacker_moves_;
  std::array<Branch, max_cells> branches_;
  std::size_t size_ = 0;
  std::size_t best_ = 0;
  Cells open_moves_ = 0;
  std::uint32_t runner_up_ = 0;
  ProofNumbers combined_{};
};

}  // namespace noughts::proof
