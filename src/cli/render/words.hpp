#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "noughts/game/score.hpp"

namespace noughts::cli {

/// `50 games, 48 distinct`, or `20 games of 50 (interrupted)`.
std::string games_played(std::uint64_t played, std::uint64_t planned,
                         std::optional<std::uint64_t> distinct = {});

/// `2 wins, 1 draw, 0 losses`.
std::string score_words(const Score& score);

}  // namespace noughts::cli
