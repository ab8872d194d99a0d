#pragma once

#include <optional>
#include <string>

#include "noughts/game/ultimate/rules.hpp"
#include "noughts/notation/read/written_marks.hpp"

/// Positions of ultimate as text. They are read by the same readers as any other board.
namespace noughts::ultimate {

/// The 81 cells, row by row: `X...O....`.
std::string to_text(const Position::Marks& marks);

/// The cells, the side to move, and the small board that it must play in, as `target_text` has it.
std::string to_text(const Position& position);

/// The number of a small board, or `-` for `Position::anywhere`.
std::string target_text(int target);

/// The marks that a reader found on the 9x9 grid, regrouped by small board.
Position::Marks marks_of(const WrittenMarks& written);

/// Fails if the counts or the lines show at once that no game leads to these marks, or if the text
/// gave the wrong side as `to_move`.
Result<void> check_marks(const Position::Marks& marks, std::optional<Mark> to_move = {});

}  // namespace noughts::ultimate
