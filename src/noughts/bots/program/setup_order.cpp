#include "noughts/bots/program/setup_order.hpp"

#include <algorithm>
#include <ranges>

namespace noughts {
namespace {

// The setup's rank on a scale, or null. If it answers that question twice, the last answer holds.
const Rank* rank_on(const std::string& scale, const ProgramSetup& setup) {
  for (const MenuAnswer& answer : std::views::reverse(setup.answers)) {
    if (answer.rank.value > 0 && answer.rank.scale == scale) return &answer.rank;
  }
  return nullptr;
}

// Whether `other` gives each answer of `setup` that may choose how the computer plays. Answers on
// the scale `except` are left out.
bool makes_the_choices_of(const ProgramSetup& setup, const ProgramSetup& other,
                          const std::string& except = "") {
  return std::ranges::all_of(setup.answers, [&](const MenuAnswer& answer) {
    const auto is_the_same = [&](const MenuAnswer& given) {
      const SetupCheck::Answer& words = given.words;
      return words.typed == answer.words.typed && words.label == answer.words.label &&
             (!words.label.empty() || words.question == answer.words.question);
    };
    return answer.chooses_the_side || answer.keeps_the_level ||
           (answer.rank.value > 0 && answer.rank.scale == except) ||
           std::ranges::any_of(other.answers, is_the_same);
  });
}

// How `low` ranks below `high` on one scale. A setup that leaves the question unanswered plays at
// the program's default level, which is unknown. So it counts as above the weakest level, and below
// any other, provided that the two setups are otherwise alike.
Ranking ranking_on(const std::string& scale, const ProgramSetup& low, const ProgramSetup& high) {
  const Rank* lower = rank_on(scale, low);
  const Rank* higher = rank_on(scale, high);
  bool is_below = false;
  if (lower != nullptr && higher != nullptr) {
    is_below = lower->value < higher->value;
  } else if (higher != nullptr) {
    is_below = higher->value > 1 && makes_the_choices_of(low, high);
  } else if (lower != nullptr) {
    is_below = lower->value == 1 && makes_the_choices_of(high, low) &&
               makes_the_choices_of(low, high, scale);
  }
  if (!is_below) return Ranking::none;
  const bool is_assumed =
      (lower != nullptr && lower->is_assumed) || (higher != nullptr && higher->is_assumed);
  return is_assumed ? Ranking::assumed : Ranking::stated;
}

}  // namespace

Ranking ranking_below(const ProgramSetup& low, const ProgramSetup& high) {
  Ranking plainest = Ranking::none;
  for (const ProgramSetup* setup : {&low, &high}) {
    for (const MenuAnswer& answer : setup->answers) {
      if (answer.rank.value > 0 && !answer.rank.may_be_reversed)
        plainest = std::max(plainest, ranking_on(answer.rank.scale, low, high));
    }
  }
  return plainest;
}

bool is_outranked(const ProgramSetup& setup, const std::vector<ProgramSetup>& all) {
  return std::ranges::any_of(all, [&](const ProgramSetup& rival) {
    return ranking_below(setup, rival) != Ranking::none &&
           ranking_below(rival, setup) == Ranking::none;
  });
}

bool choose_alike(const ProgramSetup& one, const ProgramSetup& another) {
  // NOLINTNEXTLINE(readability-suspicious-call-argument): both orders are meant.
  return makes_the_choices_of(one, another) && makes_the_choices_of(another, one);
}

}  // namespace noughts
