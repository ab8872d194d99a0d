#pragma once

#include "noughts/bots/gui/scene.hpp"
#include "noughts/game/cells.hpp"

namespace noughts::gui {

/// What was seen in the first two turns of one game. These are the classifier's training data.
struct GameSample {
  /// The board before our first click.
  BoardFeatures start;
  /// Cells with our mark, and with the program's. The first of each is from the first turn. The
  /// others are from a turn later, when a highlight on the latest move has moved on.
  std::vector<CellFeatures> ours = {};
  std::vector<CellFeatures> theirs = {};
  /// The board after each turn.
  std::vector<BoardFeatures> boards = {};
};

/// Tells from a cell's features which mark it shows. For example, if the cells that we clicked
/// always gained `"X"` and `.taken`, and the replies `"O"` and `.taken`, then `"X"` and `"O"` are
/// what distinguishes the marks. The marks are numbered 0 and 1, because which of them is ours may
/// change from game to game.
class MarkClassifier {
 public:
  /// Thresholds for `likeness`. A mark that is highlighted or struck through may reach only
  /// `faint`, and an unchanged one reaches `sure`.
  static constexpr double faint = 0.2;
  static constexpr double sure = 0.6;

  /// Learns from at least one game. Returns nothing unless the games show two marks that keep their
  /// appearance.
  static std::optional<MarkClassifier> of(const std::vector<GameSample>& games);

  /// From 1, if the cell has every feature that distinguishes `mark` and none of the other mark's,
  /// down to -1 for the reverse.
  [[nodiscard]] double likeness(const CellFeatures& features, int mark) const;
  /// The cells whose likeness to `mark` is at least `least`.
  [[nodiscard]] Cells showing(const BoardFeatures& frame, int mark, double least) const;
  /// The cells that show no mark, and no feature that was not seen in training either.
  [[nodiscard]] Cells blank(const BoardFeatures& frame) const;
  /// A name for comparing marks between setups: the same drawing gets the same name in each.
  [[nodiscard]] std::string name_of(int mark) const;
  /// The text that a mark is drawn with, or else `X` or `O` if its class or its image is named for
  /// one of those. Empty if neither is so.
  [[nodiscard]] std::string symbol_of(int mark) const;

 private:
  /// The features that each mark had in every game, without those that are common in free cells.
  std::array<CellFeatures, 2> marks_;
  /// The features in `marks_` that fewer than three in ten samples of the other mark have.
  std::array<CellFeatures, 2> distinctive_;
  /// Every feature that was seen in each cell in training.
  BoardFeatures seen_;
};

/// The members of `features` that `known` lacks.
CellFeatures without(const CellFeatures& features, const CellFeatures& known);

/// How many features each cell has gained. Those that most cells gained, such as `disabled`, are
/// not counted.
std::array<int, 9> count_new_features(const BoardFeatures& before, const BoardFeatures& after);

}  // namespace noughts::gui
