#pragma once

#include "noughts/bots/gui/scene.hpp"

namespace noughts::gui {

/// What, besides a plain grid, may be taken for a board.
struct BoardSearch {
  /// Whether the scene holds only the elements that the user named with `--cells`.
  bool is_hinted = false;
  /// Whether a style sheet is missing, so that any nine similar elements may be the cells.
  bool lacks_styles = false;
};

/// The places that may be the scene's board, the likeliest first: nine elements in a grid, or nine
/// parts of one canvas or image. Only clicking them shows which, if any, is the real one.
std::vector<Board> boards_in(const Scene& scene, BoardSearch search);

/// The scene's controls, without those that are cells of these boards. Cells are often buttons too.
std::vector<GuiControl> controls_beside(const Scene& scene, const std::vector<Board>& boards);

}  // namespace noughts::gui
