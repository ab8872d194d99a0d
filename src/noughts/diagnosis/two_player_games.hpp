#pragma once

#include <vector>

#include "noughts/diagnosis/game_log.hpp"

/// Chooses and plays the games by which a program for two people is judged.
namespace noughts::diagnosis {

using Moves = std::vector<Cell>;

/// Each line for each player at the earliest move and at the latest, and the 16 draws. To those it
/// adds games until each cell has completed each of its lines, and each player has held every three
/// cells that are no line. A position is reached by the same moves in every game, and the games are
/// sorted, so each shares all that it can with the one before.
const std::vector<Moves>& key_games();
/// The games to all the other final positions, in the same way.
const std::vector<Moves>& remaining_games();

/// Every three of these cells.
std::vector<Cells> triples_in(Cells cells);
/// A shortest game in which `mark` comes to hold just these three cells, and nobody has a line
/// before that.
Moves game_to_hold(Cells cells, Mark mark);

struct TwoPlayerPlan {
  /// The same for every run, so that a program which draws lots for who starts always draws alike.
  std::uint64_t seed = 0;
  unsigned threads = 1;
  /// Whether to play the remaining games too, if snapshots make that cheap.
  bool seeks_all_ends = false;
  TimeBudget budget = {};
};

GameLog play_two_player_games(const DriverMaker& make_driver, const TwoPlayerPlan& plan);

}  // namespace noughts::diagnosis
