#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read/cell_names.hpp"

namespace noughts {

/// A cell that is named in an answer.
struct Mention {
  CellName name;
  /// Set in place of `name` where no numbering is needed, as for `top left` or for a list of
  /// weights.
  std::optional<Cell> cell = {};
  /// Whether the answer is a weight for each cell, and this cell has the highest or shares it.
  bool is_heaviest = false;
  /// Whether the answer says which number is the row, as `row 1, column 2` does.
  bool names_its_row = false;

  bool operator==(const Mention&) const = default;
};

/// Finds the move in a free-text answer, such as a language model's. For `2 is taken, so I play 5`
/// it returns the 5.
///
/// It returns the mentions of the most certain kind that the text has: one marked as in
/// `Answer: 5`, else one alone on the first line, else those that the writer says it plays, else
/// one that opens the text as in `3. It blocks 5`, else all that the writer does not reject. The
/// answer has given a move only if they all mean the same cell.
std::vector<Mention> find_answer(std::string_view answer, const AnyBoard& board);

}  // namespace noughts
