#pragma once

#include <string>
#include <string_view>

#include "noughts/game/setup.hpp"

namespace noughts {

/// `ongoing`, `x_won`, `o_won` or `draw`.
std::string_view name_of(Status status);

/// The width, height and line length, such as `3,3,3`.
std::string to_text(const Geometry& geometry);

/// The cells row by row, with a dot for a free one, such as `X...O....`.
std::string to_text(const Geometry& geometry, Marks marks);
std::string to_text(const Geometry& geometry, Position position);

}  // namespace noughts
