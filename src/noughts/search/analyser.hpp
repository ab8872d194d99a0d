#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>

#include "noughts/search/minimax.hpp"
#include "noughts/search/proof/prover.hpp"

namespace noughts {

/// Proves where each move leads, on any board, with bounded effort. No answer
/// depends on what was asked before.
class Analyser {
 public:
  /// The effort for one position: two or three seconds in all.
  static constexpr std::uint64_t max_nodes_for_values = 1'000'000;
  static constexpr std::uint64_t max_nodes_for_distances = 500'000;

  explicit Analyser(const Geometry& geometry, const std::stop_token& stop = {});

  /// Fails, and never guesses, where the answer is out of reach. Throws a Failure once stopped.
  /// Requires an unfinished position.
  [[nodiscard]] Result<Appraisal> appraise(Position position);

 private:
  Geometry geometry_;
  std::stop_token stop_;
  std::optional<Minimax> minimax_;
  std::unique_ptr<proof::Prover> prover_;
};

}  // namespace noughts
