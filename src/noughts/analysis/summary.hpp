#pragma once

#include <string>

#include "noughts/analysis/setup_check.hpp"

/// Findings in few words, the same in a terminal and in a page.
namespace noughts {

/// `loses 12 of 719 games`, and the like for each verdict.
std::string side_summary(const SideCheck& side);

/// The moves to a fault if there is one, else those of a shortest lost game, else null.
const Game* telling_game(const SideCheck& side);

/// `2, 1 1, 3 2`. An empty line is `Enter`, and semicolons part lines that hold commas.
std::string keys_in_words(const std::vector<std::string>& keys);

/// `top left`, `centre` and so on, on 3x3.
std::string_view place_in_words(Cell cell);

/// `type: 2, 1 1`, or `choose: Hard; then click: top left, centre`.
std::string steps_in_words(const SideCheck::Exhibit& exhibit);

/// `2 (Hard), y`: its answers, with their labels.
std::string setup_in_words(const SetupCheck& setup);

/// `win in 3`, `draw`, `loss in 2`.
std::string outcome_words(Outcome outcome);

std::string percent(const Fraction& chance);

}  // namespace noughts
