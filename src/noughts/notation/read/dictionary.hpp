#pragma once

#include <optional>

#include "noughts/notation/read/board_reading.hpp"
#include "noughts/notation/read/literal.hpp"

namespace noughts {

/// Reads a board whose cells are named by keys: `{4: 'X'}`, `{(1, 1): 'X'}`, `{'top-L': 'X'}`,
/// `((4 . X))`. Cells that it leaves out are free. Nothing if `list` is no dictionary of cells.
std::optional<Result<BoardReading>> read_dictionary(const Literal& list,
                                                    const ReadSettings& settings);

/// Whether `list` is a dictionary whose keys name cells, one of which is off the board or
/// comes twice.
bool has_misplaced_key(const Literal& list, const ReadSettings& settings);

}  // namespace noughts
