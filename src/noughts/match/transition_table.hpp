#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "noughts/strategy/policy.hpp"

namespace noughts {

/// All the play that two policies allow, laid out so that a move costs one random byte and a few
/// loads. A game in progress is the index of its last move; index 0 is the empty board.
///
///     option = slots[steps[now].slots + random byte]
///     now    = steps[now].first + option
///
/// Each option fills as many of 256 slots as its chance fully pays for. The few slots left over
/// hold `undecided`, and the choice is then drawn from what the options are still owed, so every
/// chance is exact. Positions with the same weights share their slots, which keeps them in cache.
struct TransitionTable {
  static constexpr std::size_t slots_per_choice = 256;
  static constexpr std::uint8_t undecided = 0xff;

  /// The moves that can follow. At the end of a game the only one is the same move again.
  struct Step {
    std::uint32_t first = 0;
    std::uint32_t slots = 0;
  };

  /// Nothing if the pair reaches more than `position_limit` unfinished positions.
  static std::optional<TransitionTable> compile(const Policy& x, const Policy& o,
                                                std::size_t position_limit);

  // By move.
  std::vector<Step> steps;
  std::vector<std::uint8_t> cells;
  std::vector<Status> statuses;

  // By set of weights. In `owed`, `cell` is the number of an option.
  std::vector<std::uint8_t> slots;
  std::vector<Choice> owed;

  /// By ply: whether any position offers more than one move.
  std::vector<std::uint8_t> needs_dice;
};

}  // namespace noughts
