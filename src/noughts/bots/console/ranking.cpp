#include "noughts/bots/console/ranking.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "noughts/base/sorting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/console/question.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {
namespace {

// The grades of the words below. Medium and expert lie between them.
constexpr int easy_grade = 1;
constexpr int hard_grade = 3;
constexpr int perfect_grade = 5;

constexpr std::array<std::string_view, perfect_grade> level_words{
    "easy easier easiest ez beginner novice noob rookie amateur weak weakest dumb stupid beatable "
    "facil fácil facile débutant debutant principiante iniciante leicht einfach anfänger łatwy "
    "latwy makkelijk kolay mudah легк лёгк новичок 简单 容易 初级",
    "medium normal mid moderate intermediate average medio médio intermedio moyen normale mittel "
    "średni sredni orta sedang средн нормальн 中等 普通 中级",
    "hard harder difficult tough strong smart advanced dificil difícil difficile avanzado avançado "
    "schwer schwierig trudny moeilijk zor sulit сложный сложно трудный трудно 困难 高级",
    "expert experto master grandmaster insane extreme hardest strongest very_hard nightmare "
    "эксперт 专家",
    "impossible unbeatable invincible undefeatable perfect god godlike imposible impossível "
    "impossivel impossibile imbattable imbatible imbatível imbattibile invencible invencível "
    "unschlagbar unbesiegbar unmöglich невозможн непобедим"};

constexpr std::string_view full_searches =
    "minimax minmax mini-max min-max min_max negamax negascout alpha-beta alpha_beta alphabeta "
    "alfa-beta alfa_beta pruning pruned elagage élagage poda";
constexpr std::string_view other_algorithms =
    "mcts monte heuristi* heurísti* rule-based rule_based q-learning qlearning q_learning "
    "reinforcement neural genetic greedy expectimax bfs dfs algo algorit* алгоритм 算法";
constexpr std::string_view difficulty_words =
    "level levels lvl difficulty difficulties difficulté dificultad dificuldade difficoltà "
    "strength skill nivel nível niveau livello schwierigkeit* stufe poziom* seviye zorluk tingkat "
    "уровень сложност трудност 难度 等级";
constexpr std::string_view depth_words =
    "depth ply plies lookahead look-ahead ahead profundidad* profondeur profondità tiefe suchtiefe "
    "глубин 深度";
// The more of these, the weaker.
constexpr std::string_view weakness_words = "randomness mistake* blunder* handicap";

struct Grade {
  int value = 0;
  /// The word that gives it, in lower case.
  std::string word = {};
};

// The first such word counts, as in `Easy: impossible to lose`.
Grade stated_grade(std::string_view label) {
  if (mentions(label, "hard-coded hard_coded expert_system")) return {};
  for (const Piece& piece : pieces_of(label)) {
    const std::string_view start = label.substr(0, piece.end());
    for (int grade = perfect_grade; grade > 0 && piece.kind == Piece::Kind::word; --grade) {
      if (!mentions(start, level_words[grade - 1])) continue;
      if (grade >= hard_grade && mentions(start, "not")) return {easy_grade, "not"};
      const bool falls_short =
          grade == perfect_grade && mentions(start, "almost nearly casi quase presque fast почти");
      return {falls_short ? grade - 1 : grade, lower_case(piece.text)};
    }
  }
  return {};
}

int implied_grade(std::string_view label) {
  if (mentions(label, full_searches)) return perfect_grade;
  const bool is_random =
      mentions(label, "random aleatorio aleatório aléatoire zufall* случайн 随机");
  return is_random && !names_an_algorithm(label) ? easy_grade : 0;
}

// The grades of all the level words in a text, in their order, and each once.
std::vector<int> grades_in(std::string_view text) {
  std::vector<int> grades;
  for (const Piece& piece : pieces_of(text)) {
    const int grade = stated_grade(piece.text).value;
    if (grade > 0 && std::ranges::count(grades, grade) == 0) grades.push_back(grade);
  }
  return grades;
}

std::optional<int> first_number_in(std::string_view text) {
  const std::vector pieces = pieces_of(text);
  const auto number = std::ranges::find(pieces, Piece::Kind::number, &Piece::kind);
  return number == pieces.end() ? std::nullopt : parse_number<int>(number->text);
}

// Whether a question says that its lowest number is the strongest, or that it is the weakest.
std::optional<bool> is_lowest_strongest(std::string_view question, int lowest, int highest) {
  if (mentions(question, weakness_words)) return true;
  std::vector pieces = pieces_of(question);
  std::erase_if(pieces, [](const Piece& piece) {
    return mentions(piece.text, "is being the for most very") ||
           (piece.kind == Piece::Kind::sign && !piece.is_one_of(",;"));
  });
  // As in `1 = hardest`, or `lower is easier`.
  for (std::size_t at = 1; at < pieces.size(); ++at) {
    const int grade = stated_grade(pieces[at].text).value;
    const std::string_view before = pieces[at - 1].text;
    const bool ends_a_range = at > 1 && pieces[at - 2].kind == Piece::Kind::number;
    if (grade == 0 || grade == easy_grade + 1 || ends_a_range) continue;
    if (parse_number<int>(before) == lowest || mentions(before, "lower lowest smaller"))
      return grade >= hard_grade;
    if (parse_number<int>(before) == highest || mentions(before, "higher highest larger"))
      return grade < hard_grade;
  }
  if (mentions(question, depth_words)) return false;
  return std::nullopt;
}

// One offer that may be a level.
struct Candidate {
  std::size_t place = 0;
  std::string label;
  Grade grade;
  /// Its place on the scale, before the gaps are closed.
  int height = 0;
  bool is_assumed = false;
};

using Candidates = std::vector<Candidate>;

std::vector<Rank> ranks_of(const Candidates& candidates, std::string_view question,
                           const std::vector<Offer>& offers) {
  std::string scale(question);
  for (const Offer& offer : offers) scale += '\n' + offer.answer + ' ' + offer.label;
  std::set<int> heights;
  for (const Candidate& each : candidates) heights.insert(each.height);
  heights.erase(0);
  std::vector<Rank> ranks(offers.size());
  for (const Candidate& each : candidates) {
    if (each.height == 0 || heights.size() < 2) continue;
    const auto below = std::distance(heights.begin(), heights.find(each.height));
    ranks[each.place] = {static_cast<int>(below) + 1, scale, each.is_assumed};
  }
  return ranks;
}

// `Hard mode? (y/n)`. Only the sentence that asks counts, since a greeting may boast.
Candidates rank_yes_and_no(std::string_view question, Candidates both, bool yes_is_first) {
  question = question.substr(0, question.rfind('?'));
  const std::vector grades = grades_in(question.substr(question.find_last_of(".!\n") + 1));
  if (grades.empty() || mentions(question, "first start* begin* again ready sure")) return {};
  const bool yes_is_stronger = grades.size() > 1 ? grades[0] > grades[1] : grades[0] >= hard_grade;
  both[0].height = yes_is_stronger == yes_is_first ? 2 : 1;
  both[1].height = 3 - both[0].height;
  both[0].is_assumed = grades.size() > 1;
  return both;
}

// `Level (1-5)`, a slider, or `Depth 2` and `Depth 9`. They are sorted by their numbers.
void rank_numbers(std::string_view question, Candidates& all) {
  const std::optional stated = is_lowest_strongest(question, all.front().height, all.back().height);
  // A slider may have a word at each end, the first of which belongs to its lowest number.
  const std::vector ends = grades_in(question);
  const bool starts_hard =
      ends.size() > 1 ? ends.front() > ends.back()
                      : !ends.empty() && ends[0] >= hard_grade && pieces_of(question).size() == 1;
  if (stated.value_or(starts_hard)) std::ranges::reverse(all);
  for (int height = 0; Candidate & each : all) {
    each.height = ++height;
    each.is_assumed = !stated;
  }
}

// Turns a list round if it begins with its strongest. Returns whether it is then in order.
bool put_weakest_first(Candidates& all) {
  std::vector<int> grades;
  for (const Candidate& each : all) {
    if (each.grade.value > 0) grades.push_back(each.grade.value);
  }
  if (grades.empty()) return true;
  const bool descends = grades.front() == grades.back()
                            ? (grades[0] >= hard_grade ? all.front() : all.back()).grade.value > 0
                            : grades.front() > grades.back();
  if (descends) {
    std::ranges::reverse(all);
    std::ranges::reverse(grades);
  }
  return std::ranges::is_sorted(grades);
}

// Known words give the heights. A label without one gets its height from its place among them.
void rank_names(Candidates& all, bool is_asked_for) {
  constexpr int room_between_grades = 100;
  for (Candidate& each : all) {
    if (each.grade.value > 0) continue;
    each.grade = {implied_grade(each.label)};
    each.is_assumed = true;
  }
  const bool is_in_order = put_weakest_first(all);
  int top = 0;
  for (const Candidate& each : all) top = std::max(top, each.grade.value);
  Grade last;
  int height = 1;
  for (Candidate& each : all) {
    const int grade = each.grade.value;
    if (grade > 0) {
      // `Expert` and `Master` have one grade, and so their order must decide.
      const bool steps_up = is_in_order && grade == last.value && grade < perfect_grade &&
                            each.grade.word != last.word;
      if (grade != last.value) height = grade * room_between_grades;
      each.height = steps_up ? ++height : height;
      each.is_assumed = each.is_assumed || steps_up;
      last = each.grade;
    } else if (is_in_order &&
               (last.value < top || top < (is_asked_for ? perfect_grade : hard_grade))) {
      each.height = height + 1;
      height += is_asked_for ? 1 : 0;
    }
  }
}

bool is_no_level(const Offer& offer) {
  return rank_of_level(offer.label) == 0 &&
         (leads_elsewhere(offer) ||
          mentions(offer.label,
                   "back return cancel menu help instructions settings options custom* friend* "
                   "multiplayer pvp two_player* 2_player* volver voltar retour zurück назад 返回"));
}

// `Normal` alone may be the normal rules, and `Advanced minimax` is only the name of an algorithm.
bool ranks_its_list(const Candidate& each) {
  const int grade = each.grade.value;
  return grade == easy_grade || grade == perfect_grade ||
         (grade >= hard_grade && !names_an_algorithm(each.label));
}

// The prompt and the title of its list, without the labels, which ask nothing.
std::string words_that_ask(const Question& question) {
  const Lines& lines = question.screen.lines;
  const std::string prompt(prompt_of(question.screen));
  const std::string& first_label = question.offers.front().label;
  auto line = std::ranges::find_if(lines, [&](const std::string& each) {
    return has(each, first_label.empty() ? prompt : first_label);
  });
  std::string words;
  // A rule may lie between a title and its list.
  for (int step = 0; step < 2 && line != lines.begin() && words.empty(); ++step)
    words = is_prose(*--line) ? *line + '\n' : "";
  words += prompt;
  for (const Offer& offer : question.offers) {
    if (is_prose(offer.label)) words = replace_all(words, offer.label, "");
  }
  return words;
}

Candidates candidates_among(const std::vector<Offer>& offers) {
  // In a range such as `Depth (1-9, or 5 if unsure)`, a stray label names nothing.
  const auto labels = std::ranges::count_if(offers, is_prose, &Offer::label);
  Candidates all;
  for (std::size_t place = 0; place < offers.size(); ++place) {
    const auto& [answer, label] = offers[place];
    if (is_no_level(offers[place])) continue;
    const Grade grade = stated_grade(label);
    const bool is_stray = grade.value == 0 && 2 * labels < std::ssize(offers) && is_prose(label);
    all.push_back({place, label.empty() || is_stray ? answer : label, grade});
  }
  return all;
}

bool says_no(const Candidate& candidate, const Offer& offer) {
  constexpr std::string_view noes = " n no non não nao nein nie н нет cancel off ";
  return candidate.grade.value == 0 && (has(noes, " " + lower_case(candidate.label) + " ") ||
                                        has(noes, " " + lower_case(offer.answer) + " "));
}

}  // namespace

int rank_of_level(std::string_view label) {
  const int stated = stated_grade(label).value;
  return stated > 0 ? stated : implied_grade(label);
}

bool speaks_of_levels(std::string_view text) {
  return mentions(text, difficulty_words) || mentions(text, depth_words) ||
         mentions(text, weakness_words);
}

bool names_an_algorithm(std::string_view label) {
  return mentions(label, full_searches) || mentions(label, other_algorithms);
}

std::vector<Rank> rank_offers(std::string_view question, const std::vector<Offer>& offers) {
  Candidates all = candidates_among(offers);
  if (all.size() < 2) return std::vector<Rank>(offers.size());
  const auto is_no = [&](const Candidate& each) { return says_no(each, offers[each.place]); };
  if (all.size() == 2 && is_no(all[0]) != is_no(all[1]) &&
      std::ranges::none_of(all, ranks_its_list))
    return ranks_of(rank_yes_and_no(question, all, is_no(all[1])), question, offers);

  std::set<int> grades;
  std::set<std::optional<int>> numbers;
  bool is_bare = true;
  bool all_are_called_levels = true;
  for (const Candidate& each : all) {
    grades.insert(each.grade.value);
    numbers.insert(first_number_in(each.label));
    is_bare = is_bare && !is_prose(each.label);
    all_are_called_levels = all_are_called_levels && speaks_of_levels(each.label);
  }
  grades.erase(0);
  const bool is_numeric = numbers.size() == all.size() && !numbers.contains(std::nullopt);
  const bool has_named_ends = grades_in(question).size() > 1 ||
                              (pieces_of(question).size() == 1 && !grades_in(question).empty());
  if (is_numeric && grades.empty() &&
      (all_are_called_levels || (is_bare && (speaks_of_levels(question) || has_named_ends)))) {
    for (Candidate& each : all) each.height = first_number_in(each.label).value_or(0);
    sort_by(all, &Candidate::height);
    rank_numbers(is_bare ? question : all.front().label, all);
    return ranks_of(all, question, offers);
  }
  // A line such as `Difficulty: hard` tells a setting, and asks for none.
  const bool is_asked_for = mentions(question, difficulty_words) &&
                            (grades_in(question).size() != 1 || !grades.empty()) && !is_bare;
  if (is_asked_for || grades.size() > 1 || std::ranges::any_of(all, ranks_its_list)) {
    sort_by(all, [&](const Candidate& each) {
      return parse_number<int>(offers[each.place].answer).value_or(0);
    });
    rank_names(all, is_asked_for);
  }
  return ranks_of(all, question, offers);
}

Rank rank_of_switch(std::string_view label, bool turns_it_off) {
  const int grade = stated_grade(label).value;
  if (!ranks_its_list({.label = std::string(label), .grade = {grade}})) return {};
  return {(grade >= hard_grade) != turns_it_off ? 2 : 1, std::string(label)};
}

ProgramSetup::Answer answer_to(const Question& question, const Offer& given, bool is_a_guess) {
  ProgramSetup::Answer answer{.words = {question.words(), given.answer, given.label},
                              .is_of_seating = asks_of_seating(question.screen, question.offers),
                              .is_a_guess = is_a_guess};
  const auto place = std::ranges::find(question.offers, lower_case(given.answer),
                                       [](const Offer& each) { return lower_case(each.answer); });
  if (place != question.offers.end() && !answer.is_of_seating) {
    const std::vector ranks = rank_offers(words_that_ask(question), question.offers);
    answer.rank = ranks[place - question.offers.begin()];
  }
  answer.chooses_the_opponent = answer.rank.value > 0 || names_an_algorithm(given.label);
  return answer;
}

}  // namespace noughts::console
