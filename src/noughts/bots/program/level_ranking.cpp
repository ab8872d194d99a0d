#include "noughts/bots/program/level_ranking.hpp"

#include <algorithm>
#include <set>

#include "noughts/base/sorting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/program/menu_words.hpp"

namespace noughts {
namespace {

// Strengths are places in `menu_words::levels`, counted from 1. Medium is 2, and expert is 4.
constexpr int easy_strength = 1;
constexpr int hard_strength = 3;
constexpr int perfect_strength = 5;

struct Strength {
  int value = 0;
  /// The word that gives the value, in lower case.
  std::string word = {};
};

// The strength that a label states. Its first level word counts, as in `Easy: impossible to lose`.
Strength stated_strength(std::string_view label) {
  if (mentions(label, menu_words::false_levels)) return {};
  for (const Piece& piece : pieces_of(label)) {
    const std::string_view start = label.substr(0, piece.end());
    for (int strength = perfect_strength; strength > 0 && piece.kind == Piece::Kind::word;
         --strength) {
      if (!mentions(start, menu_words::levels[strength - 1])) continue;
      if (strength >= hard_strength && mentions(start, "not")) return {easy_strength, "not"};
      const bool falls_short = strength == perfect_strength && mentions(start, menu_words::almost);
      return {falls_short ? strength - 1 : strength, lower_case(piece.text)};
    }
  }
  return {};
}

// The strength that the name of an algorithm suggests, or 0.
int implied_strength(std::string_view label) {
  if (mentions(label, menu_words::full_searches)) return perfect_strength;
  const bool is_random = mentions(label, menu_words::random_play);
  return is_random && !names_an_algorithm(label) ? easy_strength : 0;
}

// The strengths of all the level words in a text, in their order, and each once.
std::vector<int> strengths_in(std::string_view text) {
  std::vector<int> strengths;
  for (const Piece& piece : pieces_of(text)) {
    const int strength = stated_strength(piece.text).value;
    if (strength > 0 && std::ranges::count(strengths, strength) == 0) strengths.push_back(strength);
  }
  return strengths;
}

std::optional<int> first_number_in(std::string_view text) {
  const std::vector pieces = pieces_of(text);
  const auto number = std::ranges::find(pieces, Piece::Kind::number, &Piece::kind);
  return number == pieces.end() ? std::nullopt : parse_number<int>(number->text);
}

// Whether a question says that its lowest number is the strongest, or that it is the weakest.
std::optional<bool> is_lowest_strongest(std::string_view question, int lowest, int highest) {
  if (mentions(question, menu_words::weakness)) return true;
  std::vector pieces = pieces_of(question);
  std::erase_if(pieces, [](const Piece& piece) {
    return mentions(piece.text, "is being the for most very") ||
           (piece.kind == Piece::Kind::sign && !piece.is_one_of(",;"));
  });
  // Look for a level word just after an end of the scale, as in `1 = hardest` or `lower is easier`.
  for (std::size_t at = 1; at < pieces.size(); ++at) {
    const int strength = stated_strength(pieces[at].text).value;
    const std::string_view before = pieces[at - 1].text;
    const bool ends_a_range = at > 1 && pieces[at - 2].kind == Piece::Kind::number;
    if (strength == 0 || strength == easy_strength + 1 || ends_a_range) continue;
    if (parse_number<int>(before) == lowest || mentions(before, "lower lowest smaller"))
      return strength >= hard_strength;
    if (parse_number<int>(before) == highest || mentions(before, "higher highest larger"))
      return strength < hard_strength;
  }
  if (mentions(question, menu_words::depth)) return false;
  return std::nullopt;
}

// An offer that may be a level.
struct LevelOffer {
  /// Its index among the offers of its question.
  std::size_t place = 0;
  std::string label;
  Strength strength;
  /// Stronger levels are higher, and 0 means unranked. `ranks_of` closes the gaps between heights.
  int height = 0;
  bool is_assumed = false;
};

using LevelOffers = std::vector<LevelOffer>;

// Numbers the different heights from 1. A single height is no scale, and so gives no rank.
std::vector<Rank> ranks_of(const LevelOffers& levels, std::string_view question,
                           const std::vector<Offer>& offers) {
  std::string scale(question);
  for (const Offer& offer : offers) scale += '\n' + offer.answer + ' ' + offer.label;
  std::set<int> heights;
  for (const LevelOffer& each : levels) heights.insert(each.height);
  heights.erase(0);
  std::vector<Rank> ranks(offers.size());
  for (const LevelOffer& each : levels) {
    if (each.height == 0 || heights.size() < 2) continue;
    const auto below = std::distance(heights.begin(), heights.find(each.height));
    ranks[each.place] = {static_cast<int>(below) + 1, scale, each.is_assumed};
  }
  return ranks;
}

// Ranks the answers to a question such as `Hard mode? (y/n)`. Only the sentence that asks counts,
// since a greeting before it may boast `I am unbeatable!`.
LevelOffers rank_yes_and_no(std::string_view question, LevelOffers both, bool yes_is_first) {
  question = question.substr(0, question.rfind('?'));
  const std::vector strengths = strengths_in(question.substr(question.find_last_of(".!\n") + 1));
  if (strengths.empty() || mentions(question, menu_words::not_about_a_level)) return {};
  const bool yes_is_stronger =
      strengths.size() > 1 ? strengths[0] > strengths[1] : strengths[0] >= hard_strength;
  both[0].height = yes_is_stronger == yes_is_first ? 2 : 1;
  both[1].height = 3 - both[0].height;
  both[0].is_assumed = strengths.size() > 1;
  return both;
}

// Ranks numbered levels: `Level (1-5)`, a slider, or `Depth 2` and `Depth 9`. Requires that they
// are sorted by their numbers, which they have as heights.
void rank_numbers(std::string_view question, LevelOffers& all) {
  const std::optional stated = is_lowest_strongest(question, all.front().height, all.back().height);
  // A slider may have a word at each end, the first of which belongs to its lowest number.
  const std::vector ends = strengths_in(question);
  const bool starts_hard = ends.size() > 1 ? ends.front() > ends.back()
                                           : !ends.empty() && ends[0] >= hard_strength &&
                                                 pieces_of(question).size() == 1;
  if (stated.value_or(starts_hard)) std::ranges::reverse(all);
  for (int height = 0; LevelOffer & each : all) {
    each.height = ++height;
    each.is_assumed = !stated;
  }
}

// Reverses a list that begins with its strongest level. Returns whether the known strengths then
// rise.
bool put_weakest_first(LevelOffers& all) {
  std::vector<int> strengths;
  for (const LevelOffer& each : all) {
    if (each.strength.value > 0) strengths.push_back(each.strength.value);
  }
  if (strengths.empty()) return true;
  const bool descends =
      strengths.front() == strengths.back()
          ? (strengths[0] >= hard_strength ? all.front() : all.back()).strength.value > 0
          : strengths.front() > strengths.back();
  if (descends) {
    std::ranges::reverse(all);
    std::ranges::reverse(strengths);
  }
  return std::ranges::is_sorted(strengths);
}

// Ranks named levels. Known words give the heights, and a label without one gets its height from
// its place among them. `is_asked_for` means that the question has a word such as
// `difficulty`.
void rank_names(LevelOffers& all, bool is_asked_for) {
  // Leaves heights free for the labels that the list puts between two known strengths.
  constexpr int room_between_strengths = 100;
  for (LevelOffer& each : all) {
    if (each.strength.value > 0) continue;
    each.strength = {implied_strength(each.label)};
    each.is_assumed = true;
  }
  const bool is_in_order = put_weakest_first(all);
  int top = 0;
  for (const LevelOffer& each : all) top = std::max(top, each.strength.value);
  Strength last;
  int height = 1;
  for (LevelOffer& each : all) {
    const int strength = each.strength.value;
    if (strength > 0) {
      // `Expert` and `Master` have the same strength, so their order in the list must decide.
      const bool steps_up = is_in_order && strength == last.value && strength < perfect_strength &&
                            each.strength.word != last.word;
      if (strength != last.value) height = strength * room_between_strengths;
      each.height = steps_up ? ++height : height;
      each.is_assumed = each.is_assumed || steps_up;
      last = each.strength;
    } else if (is_in_order &&
               (last.value < top || top < (is_asked_for ? perfect_strength : hard_strength))) {
      each.height = height + 1;
      height += is_asked_for ? 1 : 0;
    }
  }
}

bool is_no_level(const Offer& offer) {
  return strength_of(offer.label) == 0 &&
         (leads_elsewhere(offer.label) || mentions(offer.label, menu_words::beside_levels));
}

// Whether this label alone shows that its list is one of levels. `Normal` may mean the normal
// rules, and `Advanced minimax` is only the name of an algorithm.
bool ranks_its_list(const LevelOffer& each) {
  const int strength = each.strength.value;
  return strength == easy_strength || strength == perfect_strength ||
         (strength >= hard_strength && !names_an_algorithm(each.label));
}

LevelOffers possible_levels(const std::vector<Offer>& offers) {
  // In a range such as `Depth (1-9, or 5 if unsure)`, the words `if unsure` name no level.
  const auto labels = std::ranges::count_if(offers, is_prose, &Offer::label);
  LevelOffers all;
  for (std::size_t place = 0; place < offers.size(); ++place) {
    const auto& [answer, label] = offers[place];
    if (is_no_level(offers[place])) continue;
    const Strength strength = stated_strength(label);
    const bool is_stray = strength.value == 0 && 2 * labels < std::ssize(offers) && is_prose(label);
    all.push_back({place, label.empty() || is_stray ? answer : label, strength});
  }
  return all;
}

bool says_no(const LevelOffer& level, const Offer& offer) {
  return level.strength.value == 0 && (has(menu_words::no, " " + lower_case(level.label) + " ") ||
                                       has(menu_words::no, " " + lower_case(offer.answer) + " "));
}

}  // namespace

int strength_of(std::string_view label) {
  const int stated = stated_strength(label).value;
  return stated > 0 ? stated : implied_strength(label);
}

bool speaks_of_levels(std::string_view text) {
  return mentions(text, menu_words::difficulty) || mentions(text, menu_words::depth) ||
         mentions(text, menu_words::weakness);
}

bool names_an_algorithm(std::string_view label) {
  return mentions(label, menu_words::full_searches) ||
         mentions(label, menu_words::other_algorithms);
}

bool leads_elsewhere(std::string_view label) {
  if (mentions(label, menu_words::larger_boards) && !mentions(label, "3x3")) return true;
  return mentions(label, menu_words::leaving) && !mentions(label, menu_words::playing) &&
         strength_of(label) == 0;
}

std::vector<Rank> rank_offers(std::string_view question, const std::vector<Offer>& offers) {
  LevelOffers all = possible_levels(offers);
  if (all.size() < 2) return std::vector<Rank>(offers.size());
  const auto is_no = [&](const LevelOffer& each) { return says_no(each, offers[each.place]); };
  if (all.size() == 2 && is_no(all[0]) != is_no(all[1]) &&
      std::ranges::none_of(all, ranks_its_list))
    return ranks_of(rank_yes_and_no(question, all, is_no(all[1])), question, offers);

  std::set<int> strengths;
  std::set<std::optional<int>> numbers;
  bool is_bare = true;
  bool all_are_called_levels = true;
  for (const LevelOffer& each : all) {
    strengths.insert(each.strength.value);
    numbers.insert(first_number_in(each.label));
    is_bare = is_bare && !is_prose(each.label);
    all_are_called_levels = all_are_called_levels && speaks_of_levels(each.label);
  }
  strengths.erase(0);
  const bool is_numeric = numbers.size() == all.size() && !numbers.contains(std::nullopt);
  const bool has_named_ends = strengths_in(question).size() > 1 ||
                              (pieces_of(question).size() == 1 && !strengths_in(question).empty());
  if (is_numeric && strengths.empty() &&
      (all_are_called_levels || (is_bare && (speaks_of_levels(question) || has_named_ends)))) {
    for (LevelOffer& each : all) each.height = first_number_in(each.label).value_or(0);
    sort_by(all, &LevelOffer::height);
    rank_numbers(is_bare ? question : all.front().label, all);
    return ranks_of(all, question, offers);
  }
  // A line such as `Difficulty: hard` only reports the present level, and does not ask for one.
  const bool is_asked_for = mentions(question, menu_words::difficulty) &&
                            (strengths_in(question).size() != 1 || !strengths.empty()) && !is_bare;
  if (is_asked_for || strengths.size() > 1 || std::ranges::any_of(all, ranks_its_list)) {
    sort_by(all, [&](const LevelOffer& each) {
      return parse_number<int>(offers[each.place].answer).value_or(0);
    });
    rank_names(all, is_asked_for);
  }
  return ranks_of(all, question, offers);
}

Rank rank_of_switch(std::string_view label, bool turns_it_off) {
  const int strength = stated_strength(label).value;
  if (!ranks_its_list({.label = std::string(label), .strength = {strength}})) return {};
  return {(strength >= hard_strength) != turns_it_off ? 2 : 1, std::string(label)};
}

}  // namespace noughts
