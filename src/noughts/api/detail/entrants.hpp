#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "noughts/api/common.hpp"
#include "noughts/match/schedule.hpp"
#include "noughts/players/entrant.hpp"

/// From a request's terms to the library's. Bad ones are thrown as a Failure.
namespace noughts::api {

/// Once `stop` is requested its bots give up, and its policies throw.
Entrant entrant_for(const PlayerSpec& spec, const Geometry& board, const BotSettings& settings,
                    const std::stop_token& stop);

Competitor competitor_for(const Entrant& entrant);

/// The game whose moves these are.
Game replayed(const Geometry& board, const GameRecord& record);

/// Counts a game that was lost by a fault.
void add_forfeit(Forfeits& forfeits, const Geometry& board, const PlayedGame& game);

/// A fresh one is short enough to type again.
std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed);

/// A deadline much further off would overflow the clock.
inline constexpr Seconds longest_wait{1e9};

/// Refuses a time that is not above 0, or is over `longest_wait`.
Seconds checked_time(Seconds time);

}  // namespace noughts::api
