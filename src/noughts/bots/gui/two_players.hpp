#pragma once

#include "noughts/bots/gui/explorer.hpp"

namespace noughts::gui {

/// Adds to `program` the games for two people among these ends, one for each mark that can move
/// first. It plays the first moves of a few games at each, to learn the two marks.
void add_two_player_games(WholeProgram& program, std::vector<Exploration::PathEnd> ends,
                          GuiSession& session, const AgentMaker& make);

}  // namespace noughts::gui
