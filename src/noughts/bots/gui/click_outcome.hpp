#pragma once

#include "noughts/bots/gui/mark_classifier.hpp"
#include "noughts/bots/program/judge_turn.hpp"

namespace noughts::gui {

/// A game as it stood just before one of our clicks, and the cell that we clicked.
struct Situation {
  Cells ours = 0;
  Cells theirs = 0;
  Cell clicked = 0;
  /// Which of the MarkClassifier's two marks is ours.
  int our_mark = 0;

  /// The game once the program has taken our click.
  [[nodiscard]] Occupancy game() const { return {ours | only(clicked), theirs}; }
  [[nodiscard]] Cells free() const { return game().free(); }
  [[nodiscard]] bool is_over() const { return game().is_over(); }
  [[nodiscard]] Cells last_replies() const { return game().last_replies(); }
};

/// What the frames since a click show. Many programs clear the board as soon as a game ends, so the
/// sets of cells come from the last frame that still had all the marks.
struct ClickOutcome : BoardChange {
  /// Whether the clicked cell showed our mark in any frame.
  bool is_taken = false;
  /// Free cells that have changed, but do not clearly show the program's mark.
  Cells unrecognised = 0;
  /// Whether, in the last frame, the board is gone, painted over or empty. One of the marked cells
  /// may still show a mark, which could be the opening move of a new game.
  bool is_cleared = false;
  /// In the last frame some marks are gone and others remain.
  bool has_gaps = false;
};

ClickOutcome read_frames(const std::vector<std::optional<BoardFeatures>>& frames,
                         const MarkClassifier& classifier, const Situation& situation);

}  // namespace noughts::gui
