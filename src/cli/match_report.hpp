#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "cli/json.hpp"
#include "noughts/analysis/odds.hpp"
#include "noughts/match/simulation.hpp"

namespace noughts::cli {

struct MatchReport {
  std::string first;
  std::string second;
  bool swap = false;
  std::uint64_t planned = 0;
  std::uint64_t seed = 0;
  /// With the first player as X, and as O, where they are known.
  std::optional<Odds> odds_as_x = {};
  std::optional<Odds> odds_as_o = {};
  MatchScore score = {};
  /// The games that the first and the second player forfeited.
  std::array<std::uint64_t, 2> faults = {};

  [[nodiscard]] bool interrupted() const { return score.total().games() < planned; }
};

Json to_json(const MatchReport& report);
void print(const MatchReport& report);

}  // namespace noughts::cli
