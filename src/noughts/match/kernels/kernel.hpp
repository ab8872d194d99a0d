#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "noughts/game/game.hpp"
#include "noughts/game/score.hpp"
#include "noughts/strategy/policy.hpp"

/// The inner loops of a Simulation. Each kernel plays many games between two policies, and
/// `make_kernel` picks the fastest that suits the pair. For example, `random` against `random` on
/// 3x3 runs a game in each byte of a vector register. `clever` against `random` walks a table of
/// the positions that the pair can reach. On a board too large for that table, the policies are
/// asked at every move.
namespace noughts {

/// One way to play many games between two policies. Threads may share one.
class Kernel {
 public:
  virtual ~Kernel() = default;

  /// Enough games to hide the cost of handing out work, and few enough to stop promptly.
  [[nodiscard]] virtual std::size_t batch_size() const { return 16'384; }

  /// Plays `count` games and returns X's score. `records` is empty, or has `count` places to fill.
  /// The Nth game depends on `rng` and N alone: not on `count`, nor on whether it is recorded.
  [[nodiscard]] virtual Score play(Rng rng, std::size_t count,
                                   std::span<GameRecord> records) const = 0;
};

/// Asks the policies at every move, so they must outlive it. Serves any pair on any board.
std::unique_ptr<Kernel> make_direct_kernel(const Policy& x, const Policy& o);

/// Walks a table of all that the pair can reach. Null if that is too many positions.
std::unique_ptr<Kernel> make_table_kernel(const Policy& x, const Policy& o);

/// The fastest kernel for the pair. Which one depends on nothing else, so a seed fixes the games.
std::unique_ptr<Kernel> make_kernel(const Policy& x, const Policy& o);

}  // namespace noughts
