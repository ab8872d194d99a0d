#pragma once

#include "noughts/bots/gui/scene.hpp"

namespace noughts::gui {

struct BoardSearch {
  /// Whether the scene's things are just those that the user named.
  bool is_hinted = false;
  /// Whether nine like things may be cells, wherever they lie.
  bool lacks_styles = false;
};

/// Where a scene may have its board, the likeliest first. Only play can tell.
std::vector<Board> boards_in(const Scene& scene, BoardSearch search);

/// Its controls, without those that are cells of these boards.
std::vector<Control> controls_beside(const Scene& scene, const std::vector<Board>& boards);

}  // namespace noughts::gui
