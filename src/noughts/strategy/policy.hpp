#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "noughts/game/geometry.hpp"
#include "noughts/game/rng.hpp"

/// Ways to play that can be analysed exactly. A Policy maps each position to moves with integer
/// weights, so the chance of every game is a known fraction. This folder has chains of rules,
/// perfect play, the best response to a known opponent, tables of weights, and a learner that
/// adapts to an opponent's habits. For example:
///
///     const SharedPolicy policy = make_policy("win,block,centre").value();  // catalogue.hpp
///     policy->choose(Position{});  // one move: cell 4, by the rule "centre"
namespace noughts {

struct WeightedMove {
  Cell cell = 0;
  /// The move's chance is its weight over the sum of the weights.
  std::uint64_t weight = 1;
  /// The name of the rule that proposed it, if any. It must outlive the policy.
  std::string_view rule = {};

  bool operator==(const WeightedMove&) const = default;
};

/// At least one move; each a different free cell with a weight above 0. The weights add up to
/// `max_total_weight` at most. Whatever reads a policy reports any other choice as an error.
using Choice = std::vector<WeightedMove>;

inline constexpr std::uint64_t max_total_weight = std::uint64_t{1} << 56U;

/// A way to play with no memory: a pure function from a position to weighted moves. Exact odds and
/// simulation both read it, and several threads may call it at once.
class Policy {
 public:
  explicit Policy(const Geometry& geometry = {}) : geometry_(geometry) {}
  virtual ~Policy() = default;

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }

  /// Requires an unfinished position that play can reach.
  [[nodiscard]] virtual Choice choose(Position position) const = 0;

  /// A promise that every choice is all free cells with equal weights, which allows a faster path.
  [[nodiscard]] virtual bool is_uniform() const { return false; }

  /// Whether a choice may take milliseconds. If so, callers ask only for the positions that they
  /// need.
  [[nodiscard]] virtual bool is_slow() const { return false; }

 private:
  Geometry geometry_;
};

using SharedPolicy = std::shared_ptr<const Policy>;

/// Each of `cells` with the same chance.
Choice any_of(Cells cells, std::string_view rule = {});

Cells cells_of(const Choice& choice);
std::uint64_t total_weight(const Choice& choice);

/// Draws one move with exactly its chance. Throws std::invalid_argument if there is none.
const WeightedMove& draw_move(const Choice& choice, Rng& rng);

}  // namespace noughts
