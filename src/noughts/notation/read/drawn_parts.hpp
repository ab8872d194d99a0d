#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/any_game.hpp"

/// Separates a drawing from the words round it. Of `Board:  X | O | .   <- your move` it keeps only
/// `X | O | .`, in the same columns.
namespace noughts::grid {

/// What is left of a line once captions and remarks are blanked out. Columns keep their places.
struct DrawnPart {
  std::string text;
  /// Where the line begins in the whole text.
  std::size_t offset = 0;
  /// How many characters at its start were a caption.
  std::size_t margin = 0;
  /// Whether a caption or a remark was blanked out.
  bool had_words = false;
  /// Whether quotes round cells were blanked out, so that its spaces cannot be free cells.
  bool had_quotes = false;
};

/// Consecutive lines that may hold one or more boards.
using LineBlock = std::vector<DrawnPart>;

/// Splits `text` into blocks at the lines that are nothing but words.
std::vector<LineBlock> find_blocks(std::string_view text, const AnyBoard& board);

/// Whether `text` has as many cells as a row needs, or the separators between them.
bool is_like_a_row(std::string_view text, const AnyBoard& board);

/// Whether `text` has an X or an O, in either case.
bool has_marks(std::string_view text);

}  // namespace noughts::grid
