#pragma once

#include <string_view>

#include "noughts/notation/read_position.hpp"

namespace noughts {

/// Reads a board that is written on one line or drawn on several. Requires `plain_text`.
Result<Reading> read_grid(std::string_view text, const Geometry& geometry);

}  // namespace noughts
