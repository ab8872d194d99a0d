#pragma once

#include <string>
#include <vector>

#include "noughts/notation/read/board_reading.hpp"

namespace noughts {

/// The boards that are drawn in `text`, or written there on one line. The text must have been
/// through `plain_text`.
std::vector<FoundBoard> find_drawings(std::string text, const AnyBoard& board);

/// Overwrites the bytes from `begin` to `end` with filler in which no board will be found. Line
/// ends and offsets are kept.
void mask(std::string& text, std::size_t begin, std::size_t end);

}  // namespace noughts
