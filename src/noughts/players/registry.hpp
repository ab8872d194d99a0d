#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/bot.hpp"
#include "noughts/players/entrant.hpp"
#include "noughts/strategy/catalogue.hpp"

/// The one place where a name becomes a player. A table of kinds says which names each takes and
/// how to make it. Built-in players are made here, and outside programs by the Host.
///
///     find_entrant("mcts:5000");        // a built-in player
///     find_entrant("win,block,random"); // a chain of rules
///     find_entrant("ai.py:minimax");    // a function, which the host loads
namespace noughts {

struct PlayerKind {
  /// The name, summary and limits. For a policy it also says how to make it. An outside kind's name
  /// is a pattern, such as `exec:COMMAND`.
  BuiltIn about;
  /// Makes a player that is no policy, or one whose making must heed a stop request. It is given
  /// the whole name.
  Result<Entrant> (*make)(std::string_view name, const BotOptions& options) = nullptr;
  /// Whether this kind takes a name other than its own, as `mcts` takes `mcts:5000`.
  bool (*claims)(std::string_view name) = nullptr;
  bool is_outside = false;
  bool plays_ultimate = false;
};

/// Every kind, with the built-in ones first.
std::span<const PlayerKind> player_kinds();

std::vector<std::string_view> built_in_names();

/// The player of any name. It fails if a file or program is missing, or a function cannot be
/// called.
Result<Entrant> find_entrant(std::string_view name, const BotOptions& options = {});

/// The same, but only for a built-in player or a chain of rules.
Result<Entrant> find_built_in_entrant(std::string_view name, const BotOptions& options = {});

/// The name of the best built-in player that answers promptly.
std::string strongest_for(const AnyBoard& board);

/// Whether `name` is `console:COMMAND`, or a file or folder that exists and is not named as a rule
/// is.
bool names_a_program(std::string_view name);

/// Whether `name` is played as a whole program. A file called `perfect` or `table.npy` is not.
bool is_whole_program(std::string_view name);

/// The real path of the file or folder that a name stands for, if any.
std::optional<std::filesystem::path> place_of_player(std::string_view name);

/// A line of JSON for each built-in player, and for each rule.
std::vector<std::string> catalogue_as_json();

}  // namespace noughts
