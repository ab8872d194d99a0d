#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/console/dialogue/screen.hpp"

/// What a screen offers to answer. The few words that are known here only save trials, or name
/// levels: whether an answer is good is always found by typing it.
namespace noughts::console {

struct Offer {
  std::string answer;
  /// Empty unless it is plain which words go with the answer.
  std::string label = {};

  bool operator==(const Offer&) const = default;
};

/// Numbered and lettered lists, ranges, `y/n`, `X or O`, quoted words and the like.
std::vector<Offer> offers_in(const Screen& screen);

/// Whether it offers more than bare numbers, and does not speak of cells.
bool is_a_menu(const Screen& screen);

/// For a question of a name, a size or a number of rounds, or of looks: answers of which only the
/// first that it takes is worth giving.
std::vector<Offer> obvious_answers(const Screen& screen);

/// Whether it says that it waits for any key.
bool only_pauses(const Screen& screen);

/// From 1 for an easy level to 5 for a perfect one. 0 if these words name none.
int rank_of_level(std::string_view label);

/// Whether the question is plainly of marks, or of who starts.
bool asks_of_seating(const Screen& screen, const std::vector<Offer>& offers);

/// Whether it begins by saying that the last answer was no good.
bool complains(const Screen& screen);

/// Whether an offer plainly leads to no game against the computer.
bool leads_elsewhere(const Offer& offer);

}  // namespace noughts::console
