#pragma once

#include <string>

#include "noughts/api/check.hpp"

/// Single findings of a check, in words. check_text.hpp arranges them into a report, and the JSON,
/// the sheets and the page quote some of them alone. They may hold a bot's raw output, so they are
/// not yet `printable`.
namespace noughts::api {

/// `loses 12 of 719 games`, and the like for each verdict.
std::string side_summary(const SideCheck& side);

/// What limits the side's verdict, which setup has its fault, or that the bot's own program never
/// has it play this side. Often empty.
std::string side_note(const CheckReport& report, const SideCheck& side);

/// The game that shows why the side failed: the moves to its fault if it has one, and otherwise a
/// shortest lost game. Null if it has neither.
const Game* failing_game(const SideCheck& side);

/// The side whose loss or fault decides a whole program's verdict, or null. A side that does not
/// vary is preferred, because the user can reproduce its game at the first try.
const SideCheck* exhibited_side(const CheckReport& report);

/// `0 4 7 2 6 3 8`.
std::string moves_in_words(const Game& game);

/// `To beat it, play X and type 0 7 6 8. The whole game is 0 4 7 2 6 3 8.`
std::string how_to_beat(const SideCheck& side, const Game& lost);

/// For a whole program: `To beat it, type: 2, 1 1, 3 2`, or `To break it, ...` for a fault.
std::string how_to_reproduce(const SideCheck& side);

/// `Throws away a win: in 3 positions, such as 2 at X...O...X`
std::string slips_words(Slip slip, const Slips& slips);

/// `2 (Hard): beatable moving second`, or why the setup has no verdict.
std::string setup_summary(const SetupCheck& setup);

/// `in the setup '1 (Easy)', though its strongest level is unbeatable`. Empty unless some of a
/// whole program's setups have a fault and others have none.
std::string place_of_fault(const CheckReport& report);

/// `Assumed: it counts from 1.`
std::string assumption_words(const std::string& assumption);

/// A side in one cell of a table: `crash`, `loses to 0 7 6 8` or `no loss in all 199 games`.
std::string side_in_brief(const SideCheck& side);

/// Why the player is beatable, faulty or not checked, in one line. Otherwise empty.
std::string reason_in_brief(const CheckReport& report);

}  // namespace noughts::api
