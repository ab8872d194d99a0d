#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "noughts/analysis/game_graph.hpp"
#include "noughts/search/minimax.hpp"

namespace noughts::api {

/// What a page plays for a player that was asked. A walk may be cut short, and cannot cover every
/// game of a player that varies, but these answers carry every game that they allow to its end.
struct PageAnswers {
  struct Answer {
    Position position;
    /// How often each move was seen.
    std::map<Cell, std::uint64_t> counts;
  };

  /// What it did, by the moves so far if it sees their order, and otherwise by the board.
  std::map<std::string, Answer> own;
  std::map<std::string, Fault> faults;
  /// By board, for a game in which it did nothing: what it played on that board in other games.
  std::map<std::string, Answer> borrowed;
  /// By board, where it was never seen to move at all: a best move.
  std::map<std::string, Answer> stand_ins;
};

/// `graphs` are of the sides that the player takes, on 3x3.
PageAnswers page_answers(const std::vector<GameGraph>& graphs, bool sees_moves,
                         const Minimax& minimax);

}  // namespace noughts::api
