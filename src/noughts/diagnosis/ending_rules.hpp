#pragma once

#include "noughts/diagnosis/end_judge.hpp"
#include "noughts/diagnosis/game_run.hpp"

namespace noughts::diagnosis {

/// Checks `wins`, `draws` or `result` in the games of the judge's log. `run` is used to replay the
/// shortest game that breaks the rule. Returns nothing if no game bears on the rule.
std::optional<RuleCheck> check_ending_rule(Rule rule, const EndJudge& judge, GameRun& run);

}  // namespace noughts::diagnosis
