#pragma once

#include "noughts/bots/gui/mark_classifier.hpp"

namespace noughts::gui {

/// A game as it stood when we clicked.
struct Situation {
  Cells ours = 0;
  Cells theirs = 0;
  Cell clicked = 0;
  /// In the legend.
  int our_mark = 0;

  /// Once our click is taken.
  [[nodiscard]] Cells free() const;
  [[nodiscard]] bool is_won() const;
  [[nodiscard]] bool is_over() const { return is_won() || free() == 0; }
  /// The replies that would end the game: those that win, or else the last cell.
  [[nodiscard]] Cells last_replies() const;
};

/// What the frames since a click show. All but `is_taken` and the last two are as of the last frame
/// that has every mark.
struct Reading {
  bool is_taken = false;
  /// Free cells that it has marked. More than one is a fault.
  Cells replies = 0;
  /// Ours that show its mark.
  Cells overwritten = 0;
  /// Free cells that show our mark.
  Cells forged = 0;
  /// Free cells that show something else.
  Cells strange = 0;
  /// In the end, the board is gone or empty, but for a new opening.
  bool is_wiped = false;
  /// In the end, some marks are gone and others stay.
  bool has_gaps = false;
};

Reading read_frames(const std::vector<std::optional<Looks>>& frames, const MarkClassifier& legend,
                    const Situation& situation);

}  // namespace noughts::gui
