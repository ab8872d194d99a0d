#pragma once

#include "noughts/diagnosis/end_judge.hpp"
#include "noughts/diagnosis/game_run.hpp"

namespace noughts::diagnosis {

/// Checks `new-game`, by playing `scripts` as the first, second and third games of a run. They are
/// games that are known to go well as a first game. `unbeaten_side` is the side, if any, on which
/// the computer is known never to lose a first game. Returns nothing if the program offers no
/// second game. `run` must have an Interaction.
std::optional<RuleCheck> check_later_games(const std::vector<const PlayedGame*>& scripts,
                                           std::optional<Mark> unbeaten_side, const EndJudge& judge,
                                           GameRun& run);

}  // namespace noughts::diagnosis
