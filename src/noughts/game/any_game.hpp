#pragma once

#include <variant>

#include "noughts/game/game.hpp"
#include "noughts/game/ultimate/rules.hpp"

namespace noughts {

namespace ultimate {
using Game = BasicGame<Ultimate>;
}

/// The rules of either game, chosen at run time. By default 3,3,3.
class AnyBoard {
 public:
  AnyBoard(const Geometry& geometry = {}) : rules_(geometry) {}
  AnyBoard(const Ultimate& ultimate) : rules_(ultimate) {}

  /// Null for the other game.
  [[nodiscard]] const Geometry* plain() const { return std::get_if<Geometry>(&rules_); }
  [[nodiscard]] const Ultimate* ultimate() const { return std::get_if<Ultimate>(&rules_); }

  /// Calls `visitor` with the rules, as their own type.
  template <typename Visitor>
  [[nodiscard]] decltype(auto) visit(const Visitor& visitor) const {
    return std::visit(visitor, rules_);
  }

  [[nodiscard]] int width() const {
    return visit([](const Rules auto& rules) { return rules.width(); });
  }
  [[nodiscard]] int size() const {
    return visit([](const Rules auto& rules) { return rules.size(); });
  }
  [[nodiscard]] int height() const { return size() / width(); }

  bool operator==(const AnyBoard&) const = default;

 private:
  std::variant<Geometry, Ultimate> rules_;
};

/// A game of either kind, for code that need not know which. Its functions have the same contracts
/// as BasicGame's.
class AnyGame {
 public:
  explicit AnyGame(const AnyBoard& board = {});
  AnyGame(const Game& game) : game_(game) {}
  AnyGame(const ultimate::Game& game) : game_(game) {}

  /// Null for the other game.
  [[nodiscard]] const Game* plain() const { return std::get_if<Game>(&game_); }
  [[nodiscard]] const ultimate::Game* ultimate() const {
    return std::get_if<ultimate::Game>(&game_);
  }

  /// Calls `visitor` with the game, as its own type.
  template <typename Visitor>
  [[nodiscard]] decltype(auto) visit(const Visitor& visitor) const {
    return std::visit(visitor, game_);
  }

  [[nodiscard]] AnyBoard board() const;
  [[nodiscard]] const GameRecord& record() const;
  [[nodiscard]] Status status() const { return record().status(); }
  [[nodiscard]] bool over() const { return status() != Status::ongoing; }
  [[nodiscard]] int plies() const;
  [[nodiscard]] Mark to_move() const { return plies() % 2 == 0 ? Mark::x : Mark::o; }

  /// Lowest first. Requires an unfinished game.
  [[nodiscard]] LegalMoves legal_moves() const;
  [[nodiscard]] Result<void> check(Cell cell) const;

  Result<void> play(Cell cell);
  void play_legal(Cell cell);
  [[nodiscard]] AnyGame rewound_to(int plies) const;

 private:
  std::variant<Game, ultimate::Game> game_;
};

}  // namespace noughts
