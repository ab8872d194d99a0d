#pragma once

#include <string>
#include <string_view>

#include "noughts/game/setup.hpp"

namespace noughts {

/// `ongoing`, `x_won`, `o_won` or `draw`.
std::string_view name_of(Status status);

/// `3,3,3`.
std::string to_text(const Geometry& geometry);

/// `X...O....`.
std::string to_text(const Geometry& geometry, Marks marks);
std::string to_text(const Geometry& geometry, Position position);

}  // namespace noughts
