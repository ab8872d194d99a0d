#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "noughts/game/position.hpp"
#include "noughts/game/ultimate/nine.hpp"

namespace noughts::ultimate {

/// The marks, and the small board that must be played in next. A small board that is won or full is
/// closed. A player who is sent to a closed board may play in any open one.
class Position {
 public:
  /// X's spots in each small board, then O's.
  using Marks = std::array<std::array<Nine, 9>, 2>;
  static constexpr int anywhere = 9;

  constexpr Position() = default;

  /// Requires marks that play can reach. `sent_to` is a small board, or `anywhere`.
  constexpr Position(const Marks& marks, int sent_to) : marks_(marks) {
    for (int board = 0; board < 9; ++board) {
      for (const Mark mark : {Mark::x, Mark::o}) {
        plies_ += count(held_by(mark, board));
        close_if_done(mark, board);
      }
    }
    send_to(sent_to);
  }

  [[nodiscard]] constexpr int plies() const { return plies_; }
  [[nodiscard]] constexpr Mark to_move() const { return static_cast<Mark>(plies_ % 2); }
  [[nodiscard]] constexpr const Marks& marks() const { return marks_; }
  [[nodiscard]] constexpr Nine held_by(Mark mark, int board) const {
    return marks_[static_cast<std::size_t>(mark)][board];
  }
  /// The empty spots of a small board, even if that board is closed.
  [[nodiscard]] constexpr Nine free(int board) const {
    return all_nine ^ marks_[0][board] ^ marks_[1][board];
  }
  [[nodiscard]] constexpr Nine boards_of(Mark mark) const {
    return won_[static_cast<std::size_t>(mark)];
  }
  [[nodiscard]] constexpr Nine open_boards() const { return open_; }

  /// The open board that the side to move must play in, or `anywhere`.
  [[nodiscard]] constexpr int target() const { return target_; }
  [[nodiscard]] constexpr Nine playable_boards() const {
    return target_ == anywhere ? open_ : one_of_nine(target_);
  }

  /// Whether the side to move can complete a line of small boards.
  [[nodiscard]] constexpr bool can_win_at_once() const {
    const Mark own = to_move();
    Nine spots = 0;
    for (const int board : EachCell(completing(boards_of(own), playable_boards())))
      spots |= completing(held_by(own, board), free(board));
    return spots != 0;
  }

  /// These require a legal move.
  [[nodiscard]] constexpr Position after(Place place) const {
    Position next = *this;
    next.marks_[plies_ % 2][place.board] |= one_of_nine(place.spot);
    next.close_if_done(to_move(), place.board);
    next.send_to(place.spot);
    ++next.plies_;
    return next;
  }
  [[nodiscard]] constexpr Position after(Cell cell) const { return after(place_of(cell)); }

  bool operator==(const Position&) const = default;

 private:
  constexpr void close_if_done(Mark mark, int board) {
    const unsigned won = has_line(held_by(mark, board)) ? 1 : 0;
    const unsigned full = free(board) == 0 ? 1 : 0;
    won_[static_cast<std::size_t>(mark)] |= won << board;
    open_ &= ~((won | full) << board);
  }

  constexpr void send_to(int board) { target_ = contains(open_, board) ? board : anywhere; }

  Marks marks_{};
  std::array<Nine, 2> won_{};
  Nine open_ = all_nine;
  std::uint8_t target_ = anywhere;
  std::uint8_t plies_ = 0;
};

}  // namespace noughts::ultimate
