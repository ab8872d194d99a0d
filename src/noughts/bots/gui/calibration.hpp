#pragma once

#include "noughts/bots/gui/mark_classifier.hpp"
#include "noughts/bots/gui/session.hpp"
#include "noughts/game/game.hpp"

namespace noughts::gui {

/// All that is needed to play one setup of a page or a window.
struct GuiCalibration {
  /// The controls to use between the program's start and the game.
  Steps steps;
  Board board;
  MarkClassifier classifier = {};
  /// The lines of text, without their digits, that the program shows while a game goes on. Any
  /// other line may announce the end of a game.
  std::set<std::string> usual_words = {};
  /// Whether the program moved first, and the name of our mark, in the first game that was seen.
  bool moved_first = false;
  std::string our_mark = {};
  /// Set if the setup is the second game of a run, as when the players take turns to start. These
  /// steps lead from the end of the first game to the second.
  std::optional<Steps> between_games = {};
};

/// What came of playing the first moves on something that may be a board.
struct BoardProbe {
  /// The kinds are compared with `<`: a later kind tells more about the program than an earlier
  /// one.
  enum class Kind : std::uint8_t {
    no_board,
    /// No click left a mark.
    unresponsive,
    /// Our click left a mark, but no reply came.
    two_players,
    /// Replies came, but the two marks looked alike, or did not keep their appearance.
    unread,
    /// The program threw an error in place of its first reply, or marked many cells at once.
    faulty_reply,
    hung_or_died,
    game
  };

  Kind kind = Kind::no_board;
  /// Set if the kind is `game`.
  std::optional<GuiCalibration> calibration = {};
  /// The fault of a `faulty_reply` or of `hung_or_died`. For an unresponsive board, it is the
  /// uncaught error that may be the cause, if there was one.
  GuiFault fault = {};
  /// The moves before the fault.
  Game game = Game();
  /// All uncaught errors, even those that did no harm.
  Texts errors = {};
  /// The steps and the board, if the game may be one for two people: no reply came, and if there
  /// was an error in its place, our next click placed the other mark.
  std::optional<GuiCalibration> for_two = {};
};

/// Takes the steps and begins a few games, on each of the boards in turn, until one has a computer
/// player or the program hangs or dies. Returns the most informative result.
BoardProbe probe_boards(GuiSession& session, const Steps& steps, const std::vector<Board>& boards,
                        std::uint64_t seed);

}  // namespace noughts::gui
