#include "noughts/search/ultimate/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "noughts/game/rng.hpp"

namespace noughts::ultimate {
namespace {

// A small board that is open now was always open, so every move that sent a side there must have
// been answered there. Returns a board and a side for which that does not hold, if there is one.
std::optional<std::pair<int, Mark>> unanswered(const Position& position) {
  for (const int board : EachCell(position.open_boards())) {
    for (const Mark side : {Mark::x, Mark::o}) {
      int sent = side == position.to_move() && board == position.target() ? -1 : 0;
      for (int from = 0; from < 9; ++from)
        sent += contains(position.held_by(other(side), from), board) ? 1 : 0;
      if (sent > count(position.held_by(side, board))) return std::pair(board, side);
    }
  }
  return std::nullopt;
}

class Retracer {
 public:
  /// Returns whether it found a game that reaches `position`. If it found none and has not given
  /// up, there is none.
  bool retrace(const Position& position, int steps) {
    steps_left_ = steps;
    return step_back(position);
  }

  [[nodiscard]] bool has_given_up() const { return steps_left_ < 0; }
  [[nodiscard]] const std::vector<Cell>& moves() const { return moves_; }

 private:
  bool step_back(const Position& position) {
    if (position.plies() == 0) return position.target() == Position::anywhere;
    const std::pair key(position.marks(), position.target());
    if (unanswered(position) || dead_ends_.contains(key) || --steps_left_ < 0) return false;
    for (const auto& [before, place] : predecessors(position)) {
      if (step_back(before)) {
        moves_.push_back(cell_at(place));
        return true;
      }
      if (has_given_up()) return false;
    }
    dead_ends_.insert(key);
    return false;
  }

  // The positions that one move could have led from, with that move, in random order.
  std::vector<std::pair<Position, Place>> predecessors(const Position& position) {
    const Mark last = other(position.to_move());
    std::vector<std::pair<Position, Place>> found;
    for (const Place place : places) {
      const int sent_to =
          contains(position.open_boards(), place.spot) ? place.spot : Position::anywhere;
      if (!contains(position.held_by(last, place.board), place.spot) ||
          sent_to != position.target())
        continue;
      Position::Marks marks = position.marks();
      marks[static_cast<std::size_t>(last)][place.board] ^= one_of_nine(place.spot);
      for (const int target : {place.board, Position::anywhere}) {
        const Position before(marks, target);
        if (!contains(before.open_boards(), place.board) || has_line(before.boards_of(last))) break;
        found.emplace_back(before, place);
        std::swap(found.back(), found[rng_.below(found.size())]);
      }
    }
    return found;
  }

  Rng rng_{0};
  int steps_left_ = 0;
  std::set<std::pair<Position::Marks, int>> dead_ends_;
  std::vector<Cell> moves_;
};

}  // namespace

Result<std::optional<Game>> find_history(const Ultimate& rules, const Position& position) {
  if (const std::optional missing = unanswered(position)) {
    return failure(fmt::format("{} was sent to small board {} more often than it has played there",
                               letter(missing->second), missing->first));
  }
  // A wrong turn can take long to show, so many short tries beat one long one.
  constexpr int tries = 600;
  constexpr int steps_a_try = 400;
  Retracer retracer;
  for (int attempt = 0; attempt < tries; ++attempt) {
    if (retracer.retrace(position, steps_a_try)) {
      Game game(rules);
      for (const Cell cell : retracer.moves()) game.play_legal(cell);
      return game;
    }
    if (!retracer.has_given_up()) return failure("no order of moves leads to it");
  }
  return std::nullopt;
}

}  // namespace noughts::ultimate
