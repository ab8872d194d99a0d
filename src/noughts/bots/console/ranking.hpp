#pragma once

#include <string_view>
#include <vector>

#include "noughts/bots/console/offers.hpp"
#include "noughts/bots/program/program.hpp"

/// How a program ranks its own levels, as far as the words of its menus say. How well a choice
/// plays has no part in this.
namespace noughts::console {

/// From 1 for words such as `easy` to 5 for `unbeatable`, or 0. A label that has no such word gets
/// 1 for `random` and 5 for the name of a full search, though those alone rank nothing.
int rank_of_level(std::string_view label);

/// Whether the text has a word such as `level`, `difficulty` or `depth`.
bool speaks_of_levels(std::string_view text);

/// Whether the label names a way of finding moves, such as minimax or Monte Carlo.
bool names_an_algorithm(std::string_view label);

/// The rank of each of the offers of one question.
std::vector<Rank> rank_offers(std::string_view question, const std::vector<Offer>& offers);

/// The rank of using a control that stands alone, such as a tick box `Hard mode`.
Rank rank_of_switch(std::string_view label, bool turns_it_off);

struct Question;

/// One answer to a console's question, with what its words say of it.
ProgramSetup::Answer answer_to(const Question& question, const Offer& given, bool is_a_guess);

}  // namespace noughts::console
