#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "noughts/api/check.hpp"
#include "noughts/players/entrant.hpp"

/// From a request's terms to the library's. Bad ones are thrown as a Failure.
namespace noughts::api {

/// Once `stop` is requested its bots give up, and its policies throw. In a sandbox, none of `all`
/// can see another.
BotOptions bot_options(const AnyBoard& board, const BotSettings& settings,
                       const std::stop_token& stop, const std::vector<PlayerSpec>& all = {});

/// If a bot cannot be run or called, the error does not name it.
Entrant entrant_for(const PlayerSpec& spec, BotOptions options);

/// The same for each, but the error does.
std::vector<Entrant> entrants_with(const std::vector<PlayerSpec>& specs, const BotOptions& options);
/// The same, for players whose games are to be walked.
std::vector<Entrant> entrants_to_walk(const std::vector<PlayerSpec>& specs, const AnyBoard& board,
                                      const BotSettings& settings, const std::stop_token& stop,
                                      const WalkLimits& limits);

inline Entrant entrant_for(const PlayerSpec& spec, const AnyBoard& board,
                           const BotSettings& settings, const std::stop_token& stop) {
  return entrants_with({spec}, bot_options(board, settings, stop, {spec})).front();
}

/// The same, for a player that must take both sides.
Entrant two_sided_entrant_for(const PlayerSpec& spec, const BotSettings& settings,
                              const std::stop_token& stop);

/// Adds how it is called, and what that assumes.
void add_facts(const Entrant& entrant, CheckReport& report);

/// For a whole program that always moves first, or never does.
std::optional<Mark> only_side_of(const Entrant& entrant);
/// Refuses a side that it cannot play.
void require_side(const Entrant& entrant, Mark side);

/// A fresh one is short enough to type again.
std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed);

/// A deadline much further off would overflow the clock.
inline constexpr Seconds longest_wait{1e9};

/// Refuses a time that is not above 0, or is over `longest_wait`.
Seconds checked_time(Seconds time);

}  // namespace noughts::api
