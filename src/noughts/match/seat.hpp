#pragma once

#include <optional>

#include "noughts/match/player.hpp"

namespace noughts {

/// Keeps a player informed of the game. It compares each game that it is given with the last, and
/// tells the player of the new moves, or of a new game if moves were taken back.
class Seat {
 public:
  /// `player` must outlive it.
  explicit Seat(Player& player) : player_(&player) {}

  /// Has the player make the next move of `game`. On a fault the game is unchanged.
  OrFault<Cell> take_turn(Game& game, Rng& rng, RngWatch* watch = nullptr);

  /// Asks for the next move, which may be illegal, and leaves it to the caller to make.
  OrFault<Cell> ask(const AnyGame& game, MoveRequest& request);

  /// Shows it the end of a game in which it played `own`.
  void finish(const AnyGame& game, Mark own);

  /// Makes whatever comes next a new game, even if it could follow from this one.
  void leave_game() { own_.reset(); }

 private:
  void tell(const GameRecord& record, Mark own);

  Player* player_;
  /// The player's mark, or nothing between games.
  std::optional<Mark> own_;
  GameRecord told_;
};

}  // namespace noughts
