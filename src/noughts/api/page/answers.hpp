#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "noughts/analysis/game_graph.hpp"
#include "noughts/search/minimax.hpp"

namespace noughts::api {

/// The moves that a page plays for a player that is no policy. A walk may be cut short, and cannot
/// cover every game of a player that varies. `borrowed` and `stand_ins` fill those gaps, so that a
/// visitor can finish every game.
struct PageAnswers {
  struct SeenMoves {
    Position position;
    /// How often each move was seen.
    std::map<Cell, std::uint64_t> counts;
  };

  /// The player's own moves and faults. The key is the moves so far if the player sees their order,
  /// and otherwise the board.
  std::map<std::string, SeenMoves> own;
  std::map<std::string, Fault> faults;
  /// By board, for a game that the walk missed: what it played on that board in other games.
  std::map<std::string, SeenMoves> borrowed;
  /// By board, where the player was never seen to move in any game: a best move.
  std::map<std::string, SeenMoves> stand_ins;
};

/// `graphs` are of the sides that the player takes, on 3x3.
PageAnswers page_answers(const std::vector<GameGraph>& graphs, bool sees_moves,
                         const Minimax& minimax);

}  // namespace noughts::api
