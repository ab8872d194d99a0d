#pragma once

#include "noughts/bots/bot.hpp"
#include "noughts/bots/gui/agent.hpp"
#include "noughts/bots/program/program.hpp"

namespace noughts::gui {

/// Runs a page or a window, and learns its setups. `code` is its source. Throws a Failure if no
/// game against the computer could be learnt.
WholeProgram learn_setups(const AgentMaker& make, std::string_view code, const BotOptions& options,
                          const TimeBudget& budget);

}  // namespace noughts::gui
