#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "noughts/game/game.hpp"
#include "noughts/game/score.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {

class Kernel;

struct MatchPlan {
  std::uint64_t games = 10'000;
  std::uint64_t seed = 0;
  /// 0 for every core.
  unsigned threads = 0;

  /// Ends the match early. What was played is then the start of the full match, without gaps.
  std::stop_token stop = {};
  /// Called now and then, on the calling thread, with the number of games played.
  std::function<void(std::uint64_t)> on_progress = {};
  /// Given every game, in order, from one thread at a time.
  std::function<void(const GameRecord&)> on_game = {};
};

/// As the first player saw it.
struct MatchScore {
  Score as_x;
  Score as_o;

  [[nodiscard]] Score total() const { return as_x + as_o; }
  /// As X saw it, whoever that was.
  [[nodiscard]] Score for_x() const { return as_x + as_o.reversed(); }
  [[nodiscard]] MatchScore reversed() const {
    return {.as_x = as_o.reversed(), .as_o = as_x.reversed()};
  }

  bool operator==(const MatchScore&) const = default;
};

enum class Sides : std::uint8_t { fixed, alternating };

/// Plays matches between two policies, fast. The first is X in the first game.
class Simulation {
 public:
  /// Requires policies for the same board, which outlive it. Here and in `run`, a choice that
  /// breaks its contract throws std::logic_error.
  Simulation(const Policy& first, const Policy& second, Sides sides = Sides::fixed);

  /// The Nth game depends on the seed alone: not on threads, instruction set or the match's length.
  /// An exception from a policy or a callback ends the match and comes out of here.
  [[nodiscard]] MatchScore run(const MatchPlan& plan) const;

 private:
  /// One kernel with the first player as X and, if sides alternate, one with it as O.
  std::vector<std::shared_ptr<const Kernel>> kernels_;
};

}  // namespace noughts
