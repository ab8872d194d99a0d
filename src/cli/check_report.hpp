#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/entrant.hpp"
#include "cli/json.hpp"
#include "noughts/analysis/check.hpp"

namespace noughts::cli {

/// All that `check` found of one player.
struct CheckReport {
  std::string player;
  std::string convention = {};
  bool by_whole_games = false;
  std::vector<SideCheck> sides = {};

  [[nodiscard]] Verdict verdict() const;
};

/// By side: the odds against `random` of the best player that never risks a loss.
using BestOdds = std::map<Mark, Odds>;

/// None where the board is too large to work them out.
BestOdds best_odds_on(const Geometry& geometry);

Json to_json(const CheckReport& report, const BestOdds& best);
void print(const CheckReport& report, const BestOdds& best);
/// A row each, and then the cause of each fault.
void print_summary(const std::vector<CheckReport>& reports);

/// `12 lost games of 719`, and the like for each verdict.
std::string side_summary(const SideCheck& side);

/// The moves to a fault if there is one, else those of a shortest lost game, else null.
const Game* telling_game(const SideCheck& side);

}  // namespace noughts::cli
