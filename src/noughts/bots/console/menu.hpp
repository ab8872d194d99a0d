#pragma once

#include <string_view>
#include <vector>

#include "noughts/bots/console/screen.hpp"
#include "noughts/bots/program/level_ranking.hpp"
#include "noughts/bots/program/prompts.hpp"

/// What a question means. The few words that are known here only save trials: whether an answer is
/// good is always found by typing it.
namespace noughts::console {

/// Whether it offers more than bare numbers, and does not speak of cells.
bool is_a_menu(const Screen& screen);

/// Whether the question is plainly of marks, or of who starts.
bool asks_of_seating(const Screen& screen, const std::vector<Offer>& offers);

/// Whether it begins by saying that the last answer was no good.
bool complains(const Screen& screen);

/// Whether its failure says only that the answer was none that it expects.
bool chokes_on_input(const Screen& screen);

/// At the prompt for a first move, what it offers to type so that the computer starts.
Keys ways_to_pass(const Screen& screen);

/// What to try where nothing is on offer: sets of answers, the likeliest first.
std::vector<Keys> guesses_for(const Screen& screen);

struct Question;

/// One answer to a console's question, with what its words say of it.
ProgramSetup::Answer answer_to(const Question& question, const Offer& given, bool is_a_guess);

}  // namespace noughts::console
