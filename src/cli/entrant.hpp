#pragma once

#include <functional>
#include <string>

#include "cli/arguments.hpp"
#include "noughts/analysis/survey.hpp"
#include "noughts/match/built_in.hpp"

namespace noughts::cli {

/// A player as named on the command line: a built-in one, or an outside bot.
struct Entrant : BuiltInPlayer {
  /// As typed.
  std::string name = {};
  bool is_outside = false;
  bool plays_whole_games = false;
  /// See `Bot::convention`.
  std::function<std::string()> convention = [] { return std::string(); };

  [[nodiscard]] bool is_slow() const { return policy && policy->is_slow(); }
  [[nodiscard]] bool has_memory() const { return is_outside || repertoire != nullptr; }
};

/// Finds players for a command, with the board and the limits that its arguments set.
Result<Entrant> find_entrant(const std::string& name, const Arguments& arguments,
                             const std::stop_token& stop);

/// The player that the argument `option` names. Refuses one that cannot be found.
Entrant entrant_for(const std::string& option, const Arguments& arguments,
                    const std::stop_token& stop);

/// Lets a survey question the entrant. `rng` must outlive it.
Subject subject_for(const Entrant& entrant, Rng& rng);

}  // namespace noughts::cli
