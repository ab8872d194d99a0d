#pragma once

#include "noughts/bots/gui/scene.hpp"
#include "noughts/game/cells.hpp"

namespace noughts::gui {

/// The first moves of one game, as they were seen.
struct Glimpse {
  Looks start;
  /// Each mark when it was new, and a turn later.
  std::vector<CellFeatures> ours = {};
  std::vector<CellFeatures> theirs = {};
  /// The board after each turn.
  std::vector<Looks> boards = {};
};

/// What a program's two marks look like. They are numbered 0 and 1, as whose they are may change
/// from game to game.
class MarkClassifier {
 public:
  /// The likeness of a mark that has been highlighted or struck through, and of one that has not.
  static constexpr double faint = 0.2;
  static constexpr double sure = 0.6;

  /// Nothing unless the games show two steady marks.
  static std::optional<MarkClassifier> of(const std::vector<Glimpse>& games);

  /// 1 if it has all that tells this mark from the other, and -1 if the reverse.
  [[nodiscard]] double likeness(const CellFeatures& look, int mark) const;
  /// The cells that are at least so like it.
  [[nodiscard]] Cells showing(const Looks& looks, int mark, double least) const;
  /// Those with no mark, and nothing else that is new either.
  [[nodiscard]] Cells blank(const Looks& looks) const;
  /// The same in every setup that draws it.
  [[nodiscard]] std::string name_of(int mark) const;

 private:
  std::array<CellFeatures, 2> marks_;
  /// What each has and the other lacks.
  std::array<CellFeatures, 2> telling_;
  /// All that was seen in each cell in the first turns.
  Looks familiar_;
};

/// The traits of `look` that `known` lacks.
CellFeatures without(const CellFeatures& look, const CellFeatures& known);

/// How much is new in each cell, leaving out what is new all over the board.
std::array<int, 9> news_between(const Looks& before, const Looks& after);

}  // namespace noughts::gui
