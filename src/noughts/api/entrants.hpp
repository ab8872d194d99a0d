#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "noughts/api/check.hpp"
#include "noughts/players/entrant.hpp"

/// Turns the players and settings of a request into Entrants. Bad input is thrown as a Failure.
namespace noughts::api {

/// Checks the settings, applies their defaults and opens the request's host. Once `stop` is
/// requested, bots made with these options give up, and policies throw. In a sandbox, none of the
/// players in `all` can see another's files.
BotOptions bot_options(const AnyBoard& board, const BotSettings& settings,
                       const std::stop_token& stop, const std::vector<PlayerSpec>& all = {});

/// Makes one player. If a bot cannot be run or called, the error does not name it.
Entrant entrant_for(const PlayerSpec& spec, BotOptions options);

/// Makes each player. An error starts with the name of the file or function at fault.
std::vector<Entrant> entrants_with(const std::vector<PlayerSpec>& specs, const BotOptions& options);
/// The same, for players whose games are to be walked.
std::vector<Entrant> entrants_to_walk(const std::vector<PlayerSpec>& specs, const AnyBoard& board,
                                      const BotSettings& settings, const std::stop_token& stop,
                                      const WalkLimits& limits);

inline Entrant entrant_for(const PlayerSpec& spec, const AnyBoard& board,
                           const BotSettings& settings, const std::stop_token& stop) {
  return entrants_with({spec}, bot_options(board, settings, stop, {spec})).front();
}

/// A player for the 3x3 board. It is refused unless it can play both sides.
Entrant two_sided_entrant_for(const PlayerSpec& spec, const BotSettings& settings,
                              const std::stop_token& stop);

/// Adds to the report how the bot is called, and what was assumed in finding that out.
void add_facts(const Entrant& entrant, CheckReport& report);

/// The one side that a whole program can play, if it always moves first or never does.
std::optional<Mark> only_side_of(const Entrant& entrant);
/// Throws a Failure if the entrant cannot play `side`.
void require_side(const Entrant& entrant, Mark side);

/// The user's seed, or else a random one that is short enough to type again.
std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed);

/// The longest time that a user may give. A deadline much further off would overflow the clock.
inline constexpr Seconds longest_wait{1e9};

/// Refuses a time that is not above 0, or is over `longest_wait`.
Seconds checked_time(Seconds time);

}  // namespace noughts::api
