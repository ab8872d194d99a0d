#include "noughts/diagnosis/game_log.hpp"

#include "noughts/base/sorting.hpp"

namespace noughts::diagnosis {
namespace {

std::vector<const PlayedGame*> shortest_first(std::vector<const PlayedGame*> games) {
  sort_by(games, [](const PlayedGame* game) {
    std::vector<Cell> cells;
    cells.reserve(game->replay.moves.size());
    for (const Replay::OurMove& move : game->replay.moves) cells.push_back(move.cell);
    return std::pair(game->position.plies(), cells);
  });
  return games;
}

}  // namespace

void GameLog::add(const PlayedGame& game) {
  const Turn& turn = game.turn;
  if (game.replay.moves.empty()) opening_words_.insert(turn.words.begin(), turn.words.end());
  if (turn.kind == Turn::Kind::had_ended) had_ended_.insert(game.position);
  if (game.is_in_play()) {
    in_play_.insert_or_assign(game.position, game);
  } else {
    ended_.try_emplace({game.position, turn.kind, turn.plays_on, turn.words}, game);
  }
}

void GameLog::add(const Replay& replay, Position before, const Turn& turn, const Driver& driver) {
  const auto known = in_play_.find(before);
  if (replay.moves.empty()) {
    add(PlayedGame::begun(replay, turn, true, driver));
  } else if (known != in_play_.end()) {
    // The game that is known for this position may have come to it by other moves.
    PlayedGame game = known->second.after(replay.moves.back(), turn, driver);
    game.replay = replay;
    add(game);
  }
}

std::vector<const PlayedGame*> GameLog::games_in_play() const {
  std::vector<const PlayedGame*> games;
  for (const auto& [position, game] : in_play_) {
    if (!had_ended_.contains(position) || game.replay.moves.empty()) games.push_back(&game);
  }
  return shortest_first(std::move(games));
}

std::vector<const PlayedGame*> GameLog::ended_games() const {
  std::vector<const PlayedGame*> games;
  games.reserve(ended_.size());
  for (const auto& [key, game] : ended_) games.push_back(&game);
  return shortest_first(std::move(games));
}

}  // namespace noughts::diagnosis
