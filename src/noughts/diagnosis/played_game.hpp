#pragma once

#include <array>
#include <optional>
#include <string>

#include "noughts/bots/program/coverage.hpp"
#include "noughts/game/geometry.hpp"

namespace noughts::diagnosis {

/// A game with a whole program, as far as it has gone.
struct PlayedGame {
  /// The seed of its run, and our moves.
  Replay replay = {};
  /// The computer's side, or nothing in a game for two.
  std::optional<Mark> computer = {};
  /// How the program draws X and O. Empty where that is not known.
  std::array<std::string, 2> symbols = {};
  Position position = {};
  Cell last_move = 0;
  /// The latest turn. If the program had ended the game before our last move, that move is left out
  /// of `position`, and this is the turn before it, with the kind `had_ended`. Its `doubt` and its
  /// `draws` are those of the whole game.
  Turn turn = {};
  /// Whether another game came before it in its run.
  bool is_later = false;
  /// If so, what the program showed at its start, which may still tell of the game before.
  std::vector<std::string> leftover_words = {};

  /// The game at its start, at which the computer may have moved.
  static PlayedGame begun(Replay replay, Turn opening, bool has_computer, const Driver& driver);
  /// The game after one more move of ours, and the turn that followed.
  [[nodiscard]] PlayedGame after(const Replay::OurMove& move, Turn next,
                                 const Driver& driver) const;

  [[nodiscard]] Status status() const { return Geometry().status(position); }
  [[nodiscard]] Mark last_mover() const { return other(position.to_move()); }
  /// Whether it goes on, both by the rules and in the program.
  [[nodiscard]] bool is_in_play() const {
    return turn.kind == Turn::Kind::normal && status() == Status::ongoing;
  }

  /// A player as a report names it: `you`, `the computer`, its symbol or `the first player`.
  [[nodiscard]] std::string name_of(Mark mark) const;
  /// The same with a verb in the present tense, as in `you win` and `X wins`.
  [[nodiscard]] std::string doing(Mark mark, std::string_view you, std::string_view one) const;
};

}  // namespace noughts::diagnosis
