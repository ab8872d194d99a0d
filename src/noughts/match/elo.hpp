#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "noughts/game/score.hpp"

namespace noughts {

/// `[a][b]` is how a fared against b.
using Crosstable = std::vector<std::vector<Score>>;

struct Rating {
  /// The ratings of all the players have a mean of 0.
  double elo = 0;
  /// Half the width of a 95% interval. It is computed as if every game were won or lost, so it is
  /// too wide where draws are common.
  double margin = 0;
};

/// The likeliest ratings under the Bradley-Terry model. Every pair is given one extra draw, which
/// keeps them finite when someone wins every game. Players of a gauntlet meet only `hub`.
///
/// `distinct`, if given, has how many of each pair's games differ. Margins rest on that many, since
/// a game that is played again shows nothing new.
std::vector<Rating> rate(const Crosstable& results,
                         const std::vector<std::vector<std::uint64_t>>& distinct = {},
                         std::optional<std::size_t> hub = {});

}  // namespace noughts
