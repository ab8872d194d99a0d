#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "noughts/diagnosis/played_game.hpp"

namespace noughts::diagnosis {

/// All that the games of one setup have shown. It is not thread-safe.
class GameLog {
 public:
  /// Adds a game after each of its turns, and at its start.
  void add(const PlayedGame& game);
  /// The same for a game against the computer, with the arguments of WalkPlan::on_turn.
  void add(const Replay& replay, Position before, const Turn& turn, const Driver& driver);

  /// One game for each position in which the program went on, the shortest first.
  [[nodiscard]] std::vector<const PlayedGame*> games_in_play() const;
  /// The games that ended in any way, the shortest first. Of games that end alike, it keeps one.
  [[nodiscard]] std::vector<const PlayedGame*> ended_games() const;
  /// What the program showed before our first move.
  [[nodiscard]] const std::set<std::string>& opening_words() const { return opening_words_; }

 private:
  std::map<Position, PlayedGame> in_play_;
  std::map<std::tuple<Position, Turn::Kind, bool, std::vector<std::string>>, PlayedGame> ended_;
  /// The positions that seemed to be in play, until the program refused the next move.
  std::set<Position> had_ended_;
  std::set<std::string> opening_words_;
};

}  // namespace noughts::diagnosis
