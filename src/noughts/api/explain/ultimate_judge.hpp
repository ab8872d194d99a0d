#pragma once

#include <utility>
#include <vector>

#include "noughts/api/explain_ultimate.hpp"
#include "noughts/search/ultimate/endgame.hpp"
#include "noughts/search/ultimate/expert.hpp"

namespace noughts::api {

/// Values the moves of ultimate. It proves what it can in a second or so, and estimates the rest.
/// After a stop request it throws a Failure.
class UltimateJudge {
 public:
  UltimateJudge(const Ultimate& rules, const std::stop_token& stop);

  /// The legal moves with their values, best first. Requires an unfinished position.
  std::vector<UltimateReport::Move> appraise(const ultimate::Position& position,
                                             std::optional<Seconds> think = {});

  /// The mistakes among the last moves, and the number of the first move that could be judged.
  std::pair<std::vector<UltimateReport::Mistake>, int> review(const ultimate::Game& game);

 private:
  /// The value of `next` for the side that has just moved, if it can be proved within `nodes`.
  std::optional<Value> proved(const ultimate::Position& next, std::uint64_t nodes);

  Ultimate rules_;
  std::stop_token stop_;
  ultimate::Expert expert_;
  ultimate::Endgame endgame_;
};

/// The value of a position, if the values of its `moves`, best first, prove it.
std::optional<Value> value_of(const std::vector<UltimateReport::Move>& moves);

/// `turned a win into a draw; 12 or 30 wins`, with cells counted from `base`.
std::string describe(const UltimateReport::Mistake& mistake, int base = 0);

}  // namespace noughts::api
