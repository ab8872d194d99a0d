#pragma once

#include <string_view>

#include "noughts/game/geometry.hpp"

namespace noughts {

/// Reads `W,H,K`: width, height and line length.
Result<Geometry> read_geometry(std::string_view text);

}  // namespace noughts
