#pragma once

#include "noughts/bots/gui/mark_classifier.hpp"
#include "noughts/bots/gui/session.hpp"
#include "noughts/game/game.hpp"

namespace noughts::gui {

/// All that is needed to play one setup.
struct Calibration {
  Steps steps;
  Board board;
  MarkClassifier legend;
  /// What it says while a game goes on, without numbers.
  std::set<std::string> usual_words = {};
  /// In the first game that was seen.
  bool moved_first = false;
  std::string our_mark = {};
  /// If the game is the second of its run: what to do between the two.
  std::optional<Steps> interval = {};
};

/// What came of clicking where a board may be.
struct Trial {
  /// From the least telling.
  enum class Kind : std::uint8_t {
    no_board,
    dead,
    two_players,
    unread,
    /// It threw an error in place of its first reply, or filled the board.
    failed,
    /// It hung or died.
    broken,
    game
  };

  Kind kind = Kind::no_board;
  std::optional<Calibration> lesson = {};
  /// If it has failed or is broken. If it is dead, the error that may be the cause.
  Fault fault = {};
  /// Up to the fault.
  Game game = Game();
  /// Those that it did not catch, even where they did no harm.
  Texts errors = {};
  /// Whether, having failed, it let us make the other mark too.
  bool may_be_for_two = false;
};

/// Begins a few games after these steps, on each board in turn, until one has a computer player.
Trial try_boards(GuiSession& stage, const Steps& steps, const std::vector<Board>& boards,
                 std::uint64_t seed);

std::string without_numbers(std::string words);

}  // namespace noughts::gui
