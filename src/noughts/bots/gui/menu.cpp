#include "noughts/bots/gui/menu.hpp"

#include <algorithm>

#include "noughts/base/sorting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/program/level_ranking.hpp"
#include "noughts/bots/program/menu_words.hpp"
#include "noughts/bots/program/prompts.hpp"

namespace noughts::gui {
namespace {

using enum Purpose;

constexpr std::size_t most_choices = 6;
constexpr std::size_t most_extras = 10;

Purpose purpose_in(std::string_view text) {
  if (mentions(text, menu_words::other_games) ||
      (leads_elsewhere(text) && !mentions(text, menu_words::irrelevant_label)))
    return other_game;
  if (strength_of(text) > 0 || speaks_of_levels(text) || names_an_algorithm(text)) return level;
  if (mentions(text, menu_words::irrelevant_label)) return none;
  const bool is_of_computer = mentions(text, menu_words::computer);
  const bool is_a_seat = lower_case(text) == "player 1" || lower_case(text) == "player 2";
  if (is_a_seat || mentions(text, menu_words::order_label) ||
      (mentions(text, "start* begin") &&
       (is_of_computer || mentions(text, "i you me who player human")) &&
       !mentions(text, "vs against with")))
    return order;
  if (is_of_computer) return opponent;
  if (mentions(text, menu_words::mark_label)) return mark;
  if (mentions(text, menu_words::start_label)) return start;
  if (mentions(text, menu_words::apply_label)) return apply;
  return mentions(text, menu_words::back_label) ? back : unknown;
}

bool is_in_a_list(const Choice& choice) { return choice.control.kind == Control::Kind::option; }

// Its label, unless only its author's name for it says which level it is.
std::string words_of(const Choice& choice) {
  const Control& control = choice.control;
  return choice.grade > 0 && strength_of(control.label) == 0 && is_prose(control.name) &&
                 !consists_of(control.label, "0123456789")
             ? control.name
             : control.label;
}

void rank_choices(Question& question) {
  if (question.purpose != level || question.choices.empty()) return;
  std::vector<Offer> offers;
  offers.reserve(question.choices.size());
  for (const Choice& choice : question.choices)
    offers.push_back({words_of(choice), words_of(choice)});
  const Control& first = question.choices.front().control;
  // Its author may call it `difficulty`, where nothing on the screen does.
  const std::string inward = first.name + ' ' + first.group.substr(first.group.rfind('>') + 1);
  const std::vector ranks = rank_offers(
      speaks_of_levels(inward) ? first.question + '\n' + inward : first.question, offers);
  for (std::size_t place = 0; place < ranks.size(); ++place)
    question.choices[place].rank = ranks[place];
}

// Of a long scale, only its ends are tried.
void shorten_scale(std::vector<Choice>& choices) {
  if (choices.size() > most_choices &&
      std::ranges::count(choices, 0, &Choice::grade) == std::ssize(choices))
    choices.erase(choices.begin() + 2, choices.end() - 2);
}

void settle_purpose(Question& question) {
  std::vector<Choice>& choices = question.choices;
  const auto number_of = [&](Purpose purpose) {
    return std::ranges::count(choices, purpose, &Choice::purpose);
  };
  const Control first = choices.front().control;
  const Purpose asked = purpose_in(first.question);
  const bool is_of_size = mentions(first.question + " " + first.name, menu_words::size_label) ||
                          mentions(first.label, menu_words::classic_size);
  question.purpose = unknown;
  for (const Purpose purpose : {opponent, mark, order})
    question.purpose = number_of(purpose) > 0 ? purpose : question.purpose;
  if (question.purpose == opponent && (asked == order || asked == mark)) question.purpose = asked;
  // Two kinds of computer are levels, and one that starts at random is none.
  if (number_of(opponent) > 1 || number_of(level) > 1 ||
      (number_of(level) > 0 && question.purpose < mark) ||
      (question.purpose == unknown && asked == level))
    question.purpose = level;
  if (question.purpose == unknown && (asked == order || asked == mark)) question.purpose = asked;
  if (question.purpose == unknown && (asked == none || number_of(none) > 0)) choices.clear();
  std::erase_if(choices, [&](const Choice& choice) {
    const bool is_of_three =
        choice.control.label.starts_with('3') || mentions(choice.control.label, "3x3");
    return choice.purpose == other_game ||
           (is_of_size && question.purpose == unknown && !is_of_three);
  });
  for (Choice& choice : choices) {
    if (question.purpose != level) choice.grade = 0;
    choice.purpose = question.purpose;
    choice.is_an_algorithm = question.purpose == level && names_an_algorithm(choice.control.label);
  }
  rank_choices(question);
  shorten_scale(choices);
}

std::string text_for(const Control& field, std::size_t number) {
  const std::vector answers = obvious_answers({field.question + " " + field.name});
  if (!answers.empty()) return answers[number % answers.size()].answer;
  return number == 0 ? "Ann" : "Bob";
}

// Buttons make a question with those of the same purpose.
std::string question_key(const Choice& choice, const std::vector<Choice>& all) {
  if (is_in_a_list(choice)) return "list " + choice.control.group;
  const auto is_beside = [&](Purpose purpose) {
    return std::ranges::count_if(all, [&](const Choice& other) {
      return other.purpose == purpose && other.control.group == choice.control.group;
    });
  };
  Purpose purpose = choice.purpose == other_game ? opponent : choice.purpose;
  if (purpose == level && is_beside(level) == 1 && is_beside(order) > 1) purpose = order;
  if (purpose == unknown && choice.control.kind == Control::Kind::button && is_beside(level) > 1)
    purpose = level;
  if (purpose == unknown || purpose >= apply || choice.control.kind == Control::Kind::toggle ||
      (choice.control.kind == Control::Kind::text && purpose != level))
    return "";
  return "buttons " + std::to_string(static_cast<int>(purpose));
}

bool turns_off(const Control& control) {
  const bool says_so = mentions(control.label, menu_words::turning_off);
  // A button that says `Hard mode: on` tells its state, which a press ends.
  const bool is_on = control.kind == Control::Kind::toggle
                         ? control.is_on
                         : lower_case(control.label).ends_with(": on");
  return says_so != is_on;
}

void add_single(const Choice& choice, Menu& menu) {
  const bool is_idle_text = choice.control.kind == Control::Kind::text && choice.purpose == unknown;
  if (choice.purpose == none || (is_idle_text && choice.control.value.empty())) return;
  std::vector<Choice>& others = choice.purpose == back ? menu.ways_back : menu.extras;
  Choice single{choice.control, choice.purpose};
  if (choice.purpose == level && choice.control.kind != Control::Kind::text)
    single.rank = rank_of_switch(words_of(choice), turns_off(choice.control));
  (choice.purpose == start || choice.purpose == apply ? menu.starts : others).push_back(single);
}

// A field for a level or a depth gets the ends of the range that it names, or else two guesses.
void add_numbers_for(const Control& field, std::vector<Choice>& all) {
  std::vector offers = offers_in({field.question});
  std::erase_if(offers, std::not_fn(is_numbered));
  const bool is_a_guess = offers.size() < 2;
  if (is_a_guess) offers = {{"1"}, {"9"}};
  for (const Offer& end : {offers.front(), offers.back()}) {
    Choice& choice = all.emplace_back(field, level);
    choice.control.kind = Control::Kind::option;
    choice.control.label = choice.control.value = end.answer;
    choice.is_a_guess = is_a_guess;
  }
}

}  // namespace

Choice choice_of(const Control& control) {
  Choice choice{control, purpose_in(control.label), strength_of(control.label)};
  const bool is_vague = choice.purpose == unknown || (choice.purpose == level && choice.grade == 0);
  // Its author's `next` or `back` may be of levels.
  const bool is_an_arrow = !is_prose(control.label) && mentions(control.name, "next back");
  if (is_vague && !is_an_arrow && control.kind != Control::Kind::text) {
    choice.purpose = choice.purpose == level ? level : purpose_in(control.name);
    choice.grade = strength_of(control.name);
  }
  if (choice.purpose == unknown && mentions(control.label, "human")) choice.purpose = other_game;
  if (choice.purpose == other_game && is_in_a_list(choice) &&
      !mentions(control.label, menu_words::other_games) && !leads_elsewhere(control.label))
    choice.purpose = unknown;
  if (control.kind == Control::Kind::toggle && choice.purpose >= apply && choice.purpose <= back)
    choice.purpose = unknown;
  return choice;
}

Menu menu_of(const std::vector<Control>& controls, const std::set<std::string>& spent) {
  Menu menu;
  std::vector<Choice> all;
  for (const Control& control : controls) {
    if (control.kind != Control::Kind::field) {
      all.push_back(choice_of(control));
    } else if (consists_of(control.label, "0123456789") &&
               purpose_in(control.question + " " + control.name) == level) {
      add_numbers_for(control, all);
    } else if (control.label.empty() && !spent.contains(control.id)) {
      Control& field = menu.fields.emplace_back(control, start).control;
      field.label = field.value = text_for(control, menu.fields.size() - 1);
    }
  }
  std::vector<Question> questions;
  for (const Choice& choice : all) {
    const std::string key = question_key(choice, all);
    if (spent.contains(key) || spent.contains(choice.key())) continue;
    auto question = std::ranges::find(questions, key, &Question::key);
    if (question == questions.end() || key.empty())
      question = questions.insert(questions.end(), {key});
    question->choices.push_back(choice);
  }
  for (Question& question : questions) {
    if (question.choices.size() == 1) {
      add_single(question.choices.front(), menu);
      continue;
    }
    settle_purpose(question);
    if (!question.choices.empty()) menu.questions.push_back(std::move(question));
  }
  sort_by(menu.questions, &Question::purpose);
  sort_by(menu.extras, &Choice::purpose);
  menu.extras.resize(std::min(menu.extras.size(), most_extras));
  return menu;
}

Question question_of(const Dialog& dialog) {
  ScreenLines lines;
  for (const std::string_view line : split(dialog.text, '\n')) {
    if (!trimmed(line).empty()) lines.emplace_back(line);
  }
  std::vector offers = obvious_answers(lines);
  const bool is_obvious = !offers.empty() && dialog.kind == Dialog::Kind::prompt;
  if (dialog.kind == Dialog::Kind::confirm) {
    offers = {{dialog.usual}, {dialog.usual == "OK" ? "Cancel" : "No"}};
  } else if (!is_obvious) {
    offers = offers_in(lines);
  }
  if (offers.empty()) offers = {{dialog.usual.empty() ? "1" : dialog.usual}};
  Question question{"dialog " + dialog.text};
  for (const auto& [answer, label] : offers) {
    const Control control{.kind = Control::Kind::answer,
                          .value = answer,
                          .label = label.empty() ? answer : label,
                          .question = std::string(prompt_of(lines))};
    question.choices.push_back(choice_of(control));
    if (question.choices.back().purpose == start) question.choices.back().purpose = unknown;
  }
  settle_purpose(question);
  for (Choice& choice : question.choices) choice.control.label = choice.control.value;
  if (question.choices.empty()) {
    question.choices = {
        {{.kind = Control::Kind::answer, .value = offers[0].answer, .label = offers[0].answer}}};
  }
  if (is_obvious && question.purpose != mark) question.purpose = start;
  return question;
}

bool may_step_through_levels(const Choice& button) {
  return button.control.kind == Control::Kind::button &&
         (button.purpose == level || button.purpose == unknown);
}

bool add_settings(const Choice& button, const Texts& settings, Question& question) {
  const auto tells_a_level = [&](const std::string& setting) {
    return purpose_in(setting) == level ||
           (setting.size() < 12 && std::ranges::any_of(setting, is_digit));
  };
  if (settings.size() < 2 || std::ranges::none_of(settings, tells_a_level)) return false;
  // With a verb, it shows what the next press would set.
  const bool has_a_verb = mentions(settings.front(), menu_words::switching);
  const bool is_a_switch = settings.size() == 2;
  if (is_a_switch && (has_a_verb || strength_of(settings[0]) == strength_of(settings[1]))) {
    return false;
  }
  for (int presses = 0; presses < std::ssize(settings); ++presses) {
    const std::string& setting =
        settings[has_a_verb ? (presses + settings.size() - 1) % settings.size() : presses];
    const int grade = strength_of(setting);
    if (grade == 0 && settings.size() > most_choices && presses > 0 &&
        presses + 1 < std::ssize(settings))
      continue;
    if (std::ranges::any_of(question.choices,
                            [&](const Choice& known) { return known.control.label == setting; }))
      continue;
    Control& control = question.choices.emplace_back(button.control, level, grade).control;
    control.label = setting;
    control.presses = presses;
  }
  rank_choices(question);
  // The bare label of a switch may name the level that is set, or the other one.
  if (is_a_switch && settings.front() == button.control.label && !has(settings.front(), ":")) {
    for (Choice& choice : question.choices) {
      choice.rank.may_be_reversed = choice.rank.value > 0;
      choice.grade = 0;
    }
  }
  return true;
}

void agree_with_grade(int grade, Question& question) {
  if (grade == 0) return;
  const bool has_that_level = std::ranges::count(question.choices, grade, &Choice::grade) > 0;
  std::erase_if(question.choices, [&](const Choice& choice) {
    return has_that_level && choice.grade > 0 && choice.grade != grade;
  });
  // Else it is on another scale, and all its choices are tried.
  for (Choice& choice : question.choices) choice.grade = has_that_level ? choice.grade : 0;
}

}  // namespace noughts::gui
