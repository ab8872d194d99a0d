#pragma once

#include <cstdint>
#include <string_view>

#include "cli/json.hpp"
#include "noughts/match/referee.hpp"

namespace noughts::cli {

/// One game of a `--record` file. `number` counts from 1.
Json record_entry(std::uint64_t number, const Geometry& geometry, std::string_view x,
                  std::string_view o, const PlayedGame& game);

}  // namespace noughts::cli
