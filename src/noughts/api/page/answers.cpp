#include "noughts/api/page/answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "noughts/notation/print.hpp"

namespace noughts::api {
namespace {

class AnswerCollector {
 public:
  AnswerCollector(bool sees_moves, const Minimax& minimax)
      : sees_moves_(sees_moves), minimax_(minimax) {}

  PageAnswers collect(const std::vector<GameGraph>& graphs) {
    for (const GameGraph& graph : graphs) {
      add(graph);
      followed_.clear();
      follow(Game(), graph.side(), true);
    }
    return std::move(answers_);
  }

 private:
  static std::string board_of(const Game& game) {
    return to_text(game.geometry(), game.position());
  }

  [[nodiscard]] std::string key_of(const Game& game) const {
    return sees_moves_ ? fmt::format("{}", fmt::join(game.record().moves(), "")) : board_of(game);
  }

  void add(const GameGraph& graph) {
    for (GameGraph::Id id = 0; id < graph.size(); ++id) {
      if (!graph.is_players_turn(id)) continue;
      const Game game = graph.game_along(graph.way_to(id));
      if (const auto fault = graph.faults().find(id); fault != graph.faults().end())
        answers_.faults.emplace(key_of(game), fault->second);
      for (const GameGraph::Edge& edge : graph[id].edges) {
        for (PageAnswers::SeenMoves* answer :
             {&answers_.own[key_of(game)], &seen_[board_of(game)]}) {
          answer->position = game.position();
          answer->counts[edge.cell] += edge.weight;
        }
      }
    }
  }

  // Plays every game on from `game` as the page would, and fills each gap that it meets. After a
  // gap the game is one that the walk never saw, so from there on only its board matters.
  void follow(const Game& game, Mark side, bool may_be_known) {
    const std::string key = may_be_known ? key_of(game) : board_of(game);
    if (game.over() || !followed_.insert(key).second) return;
    Cells cells = 0;
    if (game.position().to_move() != side) {
      cells = game.geometry().free(game.position());
    } else if (const auto own = answers_.own.find(key); own != answers_.own.end()) {
      cells = cells_of(own->second);
    } else if (!answers_.faults.contains(key)) {
      cells = cells_of(fill_gap(game));
      may_be_known = false;
    }
    for (const Cell cell : EachCell(cells)) {
      Game next = game;
      next.play_legal(cell);
      follow(next, side, may_be_known);
    }
  }

  const PageAnswers::SeenMoves& fill_gap(const Game& game) {
    const std::string board = board_of(game);
    if (const auto seen = seen_.find(board); seen != seen_.end())
      return answers_.borrowed[board] = seen->second;
    const Cell best = lowest(minimax_.appraise(game.position()).best_cells());
    return answers_.stand_ins[board] = {game.position(), {{best, 1}}};
  }

  static Cells cells_of(const PageAnswers::SeenMoves& answer) {
    Cells cells = 0;
    for (const auto& [cell, times] : answer.counts) cells |= only(cell);
    return cells;
  }

  bool sees_moves_;
  const Minimax& minimax_;
  PageAnswers answers_;
  /// The player's moves by board, from all its games.
  std::map<std::string, PageAnswers::SeenMoves> seen_;
  std::set<std::string> followed_;
};

}  // namespace

PageAnswers page_answers(const std::vector<GameGraph>& graphs, bool sees_moves,
                         const Minimax& minimax) {
  return AnswerCollector(sees_moves, minimax).collect(graphs);
}

}  // namespace noughts::api
