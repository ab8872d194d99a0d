#pragma once

#include <string_view>
#include <vector>

#include "noughts/bots/program/offers.hpp"
#include "noughts/bots/program/program.hpp"

/// Reads from the words of a menu how a program ranks its own levels. In `1) Easy 2) Hard 3) Back`,
/// the first two answers get ranks 1 and 2, and the third gets none. A loss at a level that is
/// outranked is no failure of the program. How well a level really plays has no part in its rank.
///
/// A *strength* belongs to a label alone, so `Hard` always has 3. A *rank* is an answer's place
/// among the answers of one question, so `Hard` has 2 in the menu above.
namespace noughts {

/// From 1 for a word such as `easy` to 5 for `unbeatable`. A label with no such word gets 1 for
/// `random`, 5 for the name of a full search such as `minimax`, and otherwise 0.
int strength_of(std::string_view label);

/// Whether the text has a word such as `level`, `difficulty` or `depth`.
bool speaks_of_levels(std::string_view text);

/// Whether the label names a way of finding moves, such as minimax or Monte Carlo.
bool names_an_algorithm(std::string_view label);

/// Whether the label plainly leads to no 3x3 game against the computer, as `Quit` and `4x4` do.
bool leads_elsewhere(std::string_view label);

/// The rank of each offer of one question, in the order of the offers. Names of algorithms alone,
/// as in `1) Random 2) Minimax`, rank nothing unless the question asks for a difficulty.
std::vector<Rank> rank_offers(std::string_view question, const std::vector<Offer>& offers);

/// The rank of using a control that stands alone, such as a tick box labelled `Hard mode`.
Rank rank_of_switch(std::string_view label, bool turns_it_off);

}  // namespace noughts
