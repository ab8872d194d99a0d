#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "noughts/match/referee.hpp"

namespace noughts {

/// CodinGame's limits.
inline constexpr Seconds strict_first_move{1};
inline constexpr Seconds strict_later_move{0.1};

struct Timing {
  /// What each side has for a game, and gains with each move.
  std::optional<Seconds> clock = {};
  Seconds increment{0};
  bool is_strict = false;
  /// Whether to keep the time of each move even without limits.
  bool is_kept = false;

  [[nodiscard]] bool is_on() const { return clock || is_strict || is_kept; }
};

/// How long to think so as to answer within `limit`.
Seconds safely_within(Seconds limit);

/// How much of the time `left` on a clock to spend on the next move.
Seconds share_of_clock(const AnyGame& game, Seconds left, Seconds increment);

struct RefereedGame : PlayedGame {
  /// How many of the first moves came from an opening, and not from the players.
  int opening = 0;
  /// If the game was timed: the time of each move after the opening, including one that forfeited.
  std::vector<float> milliseconds = {};
};

/// Has the players finish `game`. A fault forfeits it. Nothing if `stop` cut it short.
std::optional<RefereedGame> referee_game(AnyGame game, Player& x, Player& o, const Timing& timing,
                                         Rng& rng, const std::stop_token& stop);

}  // namespace noughts
