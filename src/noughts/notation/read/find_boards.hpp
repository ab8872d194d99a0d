#pragma once

#include <string_view>
#include <vector>

#include "noughts/notation/read/board_reading.hpp"

namespace noughts {

/// Everything in `text` that is like a board, in the order of reading. Fails, with the likeliest
/// cause, if there is nothing. Requires `plain_text`.
Result<std::vector<FoundBoard>> find_boards(std::string_view text, const ReadSettings& settings);

/// If the boards in `text` are of another size, an error that names it.
std::optional<Error> find_other_size(std::string_view text, const AnyBoard& board);

}  // namespace noughts
