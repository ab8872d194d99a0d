#pragma once

#include "noughts/diagnosis/end_judge.hpp"
#include "noughts/diagnosis/game_run.hpp"

/// Checks `taken-cell` and `bad-input`. Each plays games that are known to go well, with inputs put
/// in that the program must refuse. The games are played to their ends, since a refused input may
/// still be counted as a move, or stored without being shown.
///
/// `scripts` are those games, the most telling first, and `run` must have an Interaction.
namespace noughts::diagnosis {

RuleCheck check_taken_cells(const std::vector<const PlayedGame*>& scripts, const EndJudge& judge,
                            GameRun& run);

RuleCheck check_bad_inputs(const std::vector<const PlayedGame*>& scripts, const EndJudge& judge,
                           GameRun& run);

}  // namespace noughts::diagnosis
