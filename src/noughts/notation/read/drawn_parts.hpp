#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/any_game.hpp"

namespace noughts::grid {

/// What is left of a line once captions and remarks are blanked out. Columns keep their places.
struct DrawnPart {
  std::string text;
  /// Where the line begins in the whole text.
  std::size_t offset = 0;
  /// How many characters at its start were a caption.
  std::size_t margin = 0;
  bool had_words = false;
  /// Whether quotes round cells were blanked out, so that its spaces cannot be free cells.
  bool had_quotes = false;
};

using LineBlock = std::vector<DrawnPart>;

/// The stretches of `text` between lines that are nothing but words.
std::vector<LineBlock> find_blocks(std::string_view text, const AnyBoard& board);

/// Whether it has as many cells as a row needs, or the bars between them.
bool is_like_a_row(std::string_view text, const AnyBoard& board);

/// Whether an X or an O stands in it.
bool has_marks(std::string_view text);

}  // namespace noughts::grid
