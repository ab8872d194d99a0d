#pragma once

#include "noughts/bots/bot.hpp"
#include "noughts/bots/gui/agent.hpp"
#include "noughts/bots/program/program.hpp"

/// Learns to play a web page or a window as its user would, by looking and clicking. Nothing here
/// starts a process: the host supplies an Agent, which runs inside the program and reports what it
/// shows.
///
/// Take a page with the buttons `Easy`, `Hard` and `Start` above a table of nine cells:
///
/// 1. boards.hpp finds the nine cells among the page's elements, and menu.hpp reads the buttons as
///    one question of levels and one way to start.
/// 2. explorer.hpp tries the paths through that menu, such as `Hard` and then `Start`.
/// 3. At the end of each path, calibration.hpp plays the first moves of a few games. The cell that
///    we click shows what our mark looks like, and the cell that changes next shows the computer's.
/// 4. `learn_setups` keeps one path for each level and side. Each becomes a setup with a GuiDriver,
///    through which bots/program plays every game.
///
/// In this folder "we" are the program's user, so `ours` are our marks and `theirs` the computer's.
namespace noughts::gui {

/// Runs a page or a window, and learns its setups. `code` is the program's source, which is only
/// searched for signs of a computer player. Throws a Failure if no game could be learnt.
WholeProgram learn_setups(const AgentMaker& make, std::string_view code, const BotOptions& options,
                          const TimeBudget& budget);

}  // namespace noughts::gui
