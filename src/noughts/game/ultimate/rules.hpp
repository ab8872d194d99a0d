#pragma once

#include <cstdint>

#include "noughts/game/legal_moves.hpp"
#include "noughts/game/result.hpp"
#include "noughts/game/ultimate/position.hpp"

/// Ultimate tic-tac-toe: nine small boards in a 3x3 grid. The spot that a player takes in a small
/// board sends the opponent to the small board in that place. These types meet the same `Rules`
/// concept as Geometry and Position do, so the referee and the searches serve both games.
///
///     const auto position = ultimate::Position().after(ultimate::Place{.board = 4, .spot = 0});
///     position.target();                 // 0: O must play in the top left board
///     Ultimate::moves(position).size();  // 9
namespace noughts {

/// The rules of ultimate tic-tac-toe. A line of small boards wins.
class Ultimate {
 public:
  using Position = ultimate::Position;

  /// Who has won when no move is left and nobody has a line.
  enum class Tiebreak : std::uint8_t {
    /// Whoever won more small boards, as on CodinGame.
    more_boards,
    none
  };

  constexpr explicit Ultimate(Tiebreak tiebreak = Tiebreak::more_boards) : tiebreak_(tiebreak) {}

  [[nodiscard]] constexpr Tiebreak tiebreak() const { return tiebreak_; }
  [[nodiscard]] static constexpr int width() { return 9; }
  [[nodiscard]] static constexpr int size() { return 81; }

  [[nodiscard]] constexpr Status status(const Position& position) const {
    const Mark last = other(position.to_move());
    if (ultimate::has_line(position.boards_of(last))) return won_by(last);
    if (position.open_boards() != 0) return Status::ongoing;
    return result_without_line(position.boards_of(Mark::x), position.boards_of(Mark::o));
  }

  /// The result of a game that ended with no line of small boards, from the boards that each side
  /// won.
  [[nodiscard]] constexpr Status result_without_line(ultimate::Nine x, ultimate::Nine o) const {
    if (tiebreak_ == Tiebreak::none || count(x) == count(o)) return Status::draw;
    return count(x) > count(o) ? Status::x_won : Status::o_won;
  }

  /// Lowest first. Requires an unfinished position.
  [[nodiscard]] static LegalMoves moves(const Position& position);

  bool operator==(const Ultimate&) const = default;

 private:
  Tiebreak tiebreak_;
};

/// Fails, with the reason, unless the side to move may play `cell`.
Result<void> check_move(const Ultimate& rules, const ultimate::Position& position, Cell cell);

}  // namespace noughts
