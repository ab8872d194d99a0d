#pragma once

#include <string_view>

#include "noughts/bots/bot.hpp"
#include "noughts/players/entrant.hpp"

/// The built-in players that can play ultimate. None is a policy, so none has exact odds.
namespace noughts {

/// `mcts` or `mcts:N`.
Result<Entrant> make_mcts(std::string_view name, const BotOptions& options);

/// `expert` or `expert:N`. Requires ultimate.
Result<Entrant> make_expert(std::string_view name, const BotOptions& options);

Entrant random_in_ultimate();

}  // namespace noughts
