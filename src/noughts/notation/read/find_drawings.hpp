#pragma once

#include <string>
#include <vector>

#include "noughts/notation/read/board_reading.hpp"

namespace noughts {

/// The boards that are drawn in `text`, or written there on one line. Requires `plain_text`.
std::vector<FoundBoard> find_drawings(std::string text, const AnyBoard& board);

/// Turns a part of `text` into words, in which no finder sees a board.
void mask(std::string& text, std::size_t begin, std::size_t end);

}  // namespace noughts
