#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "noughts/game/geometry.hpp"

namespace noughts {

/// The moves of one game from the empty board, and how it stands. Holds no heap memory.
class GameRecord {
 public:
  [[nodiscard]] std::span<const std::uint8_t> moves() const { return {cells_.data(), plies_}; }
  [[nodiscard]] Status status() const { return status_; }

  void add(Cell cell) { cells_[plies_++] = static_cast<std::uint8_t>(cell); }
  void set_status(Status status) { status_ = status; }

  bool operator==(const GameRecord&) const = default;

 private:
  std::array<std::uint8_t, max_cells> cells_{};
  std::uint8_t plies_ = 0;
  Status status_ = Status::ongoing;
};

/// Fails, with the reason, unless the side to move may play `cell`.
Result<void> check_move(const Geometry& geometry, Position position, Cell cell);

/// A game in progress, which takes legal moves only. It does no I/O, so terminal, sockets and
/// tests all drive this one referee.
class Game {
 public:
  explicit Game(const Geometry& geometry = {}) : geometry_(geometry) {}

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] Position position() const { return position_; }
  [[nodiscard]] const GameRecord& record() const { return record_; }
  [[nodiscard]] Status status() const { return record_.status(); }
  [[nodiscard]] bool over() const { return status() != Status::ongoing; }

  /// Makes the move, or changes nothing and says why it is illegal.
  Result<void> play(Cell cell);

  /// The same for a move that is known to be legal.
  void play_legal(Cell cell);

  /// The game as it stood after its first `plies` moves.
  [[nodiscard]] Game rewound_to(int plies) const;

 private:
  Geometry geometry_;
  Position position_;
  GameRecord record_;
};

/// Some game that reaches `position`, which must be one that play can reach and is unfinished.
Game game_leading_to(const Geometry& geometry, Position position);

}  // namespace noughts
