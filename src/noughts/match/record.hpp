#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "noughts/match/referee.hpp"

namespace noughts {

/// One game of a record, as a line of JSON without its end. `number` counts from 1.
std::string record_line(std::uint64_t number, const Geometry& geometry, std::string_view x,
                        std::string_view o, const PlayedGame& game);

}  // namespace noughts
