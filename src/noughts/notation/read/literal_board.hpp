#pragma once

#include <optional>
#include <string_view>

#include "noughts/notation/read_position.hpp"

namespace noughts {

/// Reads the one list, dictionary or string in `text` that has the shape of a board, whatever code
/// surrounds it. Nothing if the text does not look like a literal at all. Requires `plain_text`.
std::optional<Result<Reading>> read_literal(std::string_view text, const ReadOptions& options);

}  // namespace noughts
