#pragma once

#include <string>
#include <vector>

#include "noughts/api/check.hpp"

/// A check in sentences, for a terminal and for files alike. They are not yet `printable`.
namespace noughts::api {

/// The cells that the other side plays in `game`.
std::string moves_to_type(const Game& game, Mark side);

/// `To beat it, play X and type 0 7 6 8. The whole game is 0 4 7 2 6 3 8.`
std::string how_to_beat(const SideCheck& side, const Game& lost);

/// The side whose loss or fault decides the verdict, if it has keys to show.
const SideCheck* exhibited_side(const CheckReport& report);

/// `To beat it, type: 2, 1 1, 3 2`, or the same for its fault. Requires an exhibit.
std::string what_to_type(const SideCheck& side);

/// `Ends a game too early: in 3 games, such as after typing: 1, 5`
std::string oddity_words(const SideCheck::Oddity& oddity);

/// Its verdict, or why it has none.
std::string setup_summary(const SetupCheck& setup);

/// `in the setup '1 (Easy)', though its strongest level is unbeatable`. Empty unless some of a
/// whole program's setups have a fault and others have none.
std::string place_of_fault(const CheckReport& report);

/// What limits the verdict, which setup has its fault, or that its own program never has it play
/// this side. Often empty.
std::string side_note(const CheckReport& report, const SideCheck& side);

/// Whether `side` has the very fault of the report's first side, as when a file does not load.
bool repeats_first_fault(const CheckReport& report, const SideCheck& side);

/// The verdict of one side, and then its cause, a sentence or a line of output each.
std::vector<std::string> side_feedback(const CheckReport& report, const SideCheck& side);

/// The whole of a page for the bot's author. It has no script, and needs no other file.
std::string feedback_page(const CheckReport& report);

/// As the text of an element or an attribute, in XML or HTML. Line ends are kept.
std::string markup_escaped(std::string_view text);

}  // namespace noughts::api
