#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "noughts/game/geometry.hpp"
#include "noughts/game/rules.hpp"

/// The rules of the game, with no input or output. A Geometry is a board and its winning lines, a
/// Position is two sets of cells, and a Game joins them and accepts only legal moves. X always
/// moves first, and cells count from 0, row by row. This folder also holds the few types that all
/// others use: Result, Fault, Rng and Deadline.
///
///     Game game(Geometry::make(4, 4, 3).value());  // 4x4, with three in a row to win
///     game.play(5);                                // X takes cell 5
///     game.play(5).error().message;                // "cell 5 is taken"
namespace noughts {

/// The moves of one game, and how it stands. Holds no heap memory.
class GameRecord {
 public:
  [[nodiscard]] std::span<const std::uint8_t> moves() const { return {cells_.data(), plies_}; }
  [[nodiscard]] Status status() const { return status_; }

  void add(Cell cell) { cells_[plies_++] = static_cast<std::uint8_t>(cell); }
  void set_status(Status status) { status_ = status; }

  bool operator==(const GameRecord&) const = default;

 private:
  std::array<std::uint8_t, most_moves> cells_{};
  std::uint8_t plies_ = 0;
  Status status_ = Status::ongoing;
};

/// A game in progress, which takes legal moves only. It does no I/O, so terminal, sockets and
/// tests all drive this one referee.
template <Rules R>
class BasicGame {
 public:
  using Position = typename R::Position;

  /// Its record has the moves since `start`.
  explicit BasicGame(const R& rules = R(), const Position& start = {})
      : rules_(rules), start_(start), position_(start) {
    if (start.plies() > 0) record_.set_status(rules.status(start));
  }

  [[nodiscard]] const R& rules() const { return rules_; }
  [[nodiscard]] Position position() const { return position_; }
  [[nodiscard]] const GameRecord& record() const { return record_; }
  [[nodiscard]] Status status() const { return record_.status(); }
  [[nodiscard]] bool over() const { return status() != Status::ongoing; }

  /// Makes the move, or changes nothing and says why it is illegal.
  Result<void> play(Cell cell) {
    Result<void> legal = check_move(rules_, position_, cell);
    if (legal) play_legal(cell);
    return legal;
  }

  /// The same for a move that is known to be legal.
  void play_legal(Cell cell) {
    position_ = position_.after(cell);
    record_.add(cell);
    record_.set_status(rules_.status(position_));
  }

  /// The game as it stood after the first `plies` moves of its record.
  [[nodiscard]] BasicGame rewound_to(int plies) const {
    BasicGame earlier(rules_, start_);
    for (const Cell cell : record_.moves().first(plies)) earlier.play_legal(cell);
    return earlier;
  }

 private:
  R rules_;
  Position start_;
  Position position_;
  GameRecord record_;
};

/// A game on a W,H,K board, from the empty one.
class Game : public BasicGame<Geometry> {
 public:
  explicit Game(const Geometry& geometry = {}) : BasicGame(geometry) {}

  [[nodiscard]] const Geometry& geometry() const { return rules(); }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it narrows the result's type.
  [[nodiscard]] Game rewound_to(int plies) const;

 private:
  explicit Game(const BasicGame& game) : BasicGame(game) {}
};

/// Returns `game` after the moves of `record`, which must be legal.
template <typename SomeGame>
SomeGame replayed(SomeGame game, const GameRecord& record) {
  for (const Cell cell : record.moves()) game.play_legal(cell);
  return game;
}

/// Some game that reaches `position`, which must be one that play can reach.
Game game_leading_to(const Geometry& geometry, Position position);

}  // namespace noughts
