#pragma once

#include <string_view>
#include <vector>

#include "noughts/notation/read/board_reading.hpp"

namespace noughts {

/// Everything in `text` that looks like a board, in the order written. If there is nothing, it
/// fails with the likeliest cause. The text must have been through `plain_text`.
Result<std::vector<FoundBoard>> find_boards(std::string_view text, const ReadSettings& settings);

/// If `text` plainly holds boards of another size, an error that names the board to use.
std::optional<Error> find_other_size(std::string_view text, const AnyBoard& board);

}  // namespace noughts
