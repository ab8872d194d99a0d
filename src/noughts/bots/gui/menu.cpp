#include "noughts/bots/gui/menu.hpp"

#include <algorithm>

#include "noughts/base/sorting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::gui {
namespace {

using console::mentions;
using enum Purpose;

constexpr std::size_t most_choices = 6;
constexpr std::size_t most_extras = 10;

constexpr std::string_view of_nothing =
    "sound* music mute unmute volume audio theme* dark light color* colour* language font undo "
    "redo hint quit exit home help about rules how_to instructions credits github linkedin twitter "
    "share source load score* stats history leaderboard fullscreen pause resign give_up "
    "surrender forfeit rounds speed delay salir sair quitter beenden выход 退出";
constexpr std::string_view of_other_games =
    "friend* multiplayer multi pvp two_player* 2_player* 2player* 2-player* two-player* 2p online "
    "human_vs_human human_vs._human player_vs_player player_vs._player ai_vs_ai cpu_vs_cpu "
    "computer_vs_computer bot_vs_bot autoplay misere misère ultimate 2_jugadores 2_jogadores amigo "
    "双人";
constexpr std::string_view of_computers =
    "comput* cpu ai a.i bot robot machine pc single* solo one_player 1_player 1player 1-player 1p "
    "pvc pve ia máquina maquina ordinateur ordenador komputer* компьютер* бот* 电脑 人机 🤖";
constexpr std::string_view of_order =
    "first second 1st 2nd starts begins primero primeiro premier zuerst перв* 先手 后手";
constexpr std::string_view of_starting =
    "start* restart* play replay new begin reset again go continue next clear rematch retry jugar "
    "jogar iniciar reiniciar empezar comenzar começar jouer rejouer commencer recommencer starten "
    "neustart gioca inizia начать заново играть 开始 重新";

bool names_a_mark(std::string_view text) {
  return mentions(text, "x o cross* nought* naught* circle* × ✕ ✖ ❌ ⭕ ○ ◯ крестик* нолик*");
}

Purpose purpose_in(std::string_view text) {
  if (mentions(text, of_other_games) ||
      (console::leads_elsewhere({"", std::string(text)}) && !mentions(text, of_nothing)))
    return other_game;
  if (console::rank_of_level(text) > 0 || console::speaks_of_levels(text) ||
      console::names_an_algorithm(text))
    return level;
  if (mentions(text, of_nothing)) return none;
  const bool is_of_computer = mentions(text, of_computers);
  const bool is_a_seat = lower_case(text) == "player 1" || lower_case(text) == "player 2";
  if (is_a_seat || mentions(text, of_order) ||
      (mentions(text, "start* begin") &&
       (is_of_computer || mentions(text, "i you me who player human")) &&
       !mentions(text, "vs against with")))
    return order;
  if (is_of_computer) return opponent;
  if (names_a_mark(text) || mentions(text, "symbol* marker mark side token")) return mark;
  if (mentions(text, of_starting)) return start;
  if (mentions(text, "save apply ok submit confirm done guardar salvar speichern сохранить"))
    return apply;
  return mentions(text, "back close volver voltar retour zurück назад 返回") ? back : unknown;
}

bool is_in_a_list(const Choice& choice) { return choice.control.kind == Control::Kind::option; }

// Its label, unless only its author's name for it says which level it is.
std::string words_of(const Choice& choice) {
  const Control& control = choice.control;
  return choice.grade > 0 && console::rank_of_level(control.label) == 0 &&
                 console::is_prose(control.name) && !consists_of(control.label, "0123456789")
             ? control.name
             : control.label;
}

void rank_choices(Question& question) {
  if (question.purpose != level || question.choices.empty()) return;
  std::vector<console::Offer> offers;
  offers.reserve(question.choices.size());
  for (const Choice& choice : question.choices)
    offers.push_back({words_of(choice), words_of(choice)});
  const Control& first = question.choices.front().control;
  // Its author may call it `difficulty`, where nothing on the screen does.
  const std::string inward = first.name + ' ' + first.group.substr(first.group.rfind('>') + 1);
  const std::vector ranks = console::rank_offers(
      console::speaks_of_levels(inward) ? first.question + '\n' + inward : first.question, offers);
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
  const bool is_of_size =
      mentions(first.question + " " + first.name, "size dimension* grid rows") ||
      mentions(first.label, "3x3 3×3 3_x_3");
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
    choice.is_an_algorithm =
        question.purpose == level && console::names_an_algorithm(choice.control.label);
  }
  rank_choices(question);
  shorten_scale(choices);
}

std::string text_for(const Control& field, std::size_t number) {
  const std::vector answers = console::obvious_answers({{field.question + " " + field.name}});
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
  const bool says_so = mentions(control.label, "disable turn_off switch_off");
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
    single.rank = console::rank_of_switch(words_of(choice), turns_off(choice.control));
  (choice.purpose == start || choice.purpose == apply ? menu.starts : others).push_back(single);
}

// A field for a level or a depth gets the ends of the range that it names, or else two guesses.
void add_numbers_for(const Control& field, std::vector<Choice>& all) {
  std::vector offers = console::offers_in({{field.question}});
  std::erase_if(offers, std::not_fn(console::is_numbered));
  const bool is_a_guess = offers.size() < 2;
  if (is_a_guess) offers = {{"1"}, {"9"}};
  for (const console::Offer& end : {offers.front(), offers.back()}) {
    Choice& choice = all.emplace_back(field, level);
    choice.control.kind = Control::Kind::option;
    choice.control.label = choice.control.value = end.answer;
    choice.is_a_guess = is_a_guess;
  }
}

}  // namespace

Choice choice_of(const Control& control) {
  Choice choice{control, purpose_in(control.label), console::rank_of_level(control.label)};
  const bool is_vague = choice.purpose == unknown || (choice.purpose == level && choice.grade == 0);
  // Its author's `next` or `back` may be of levels.
  const bool is_an_arrow = !console::is_prose(control.label) && mentions(control.name, "next back");
  if (is_vague && !is_an_arrow && control.kind != Control::Kind::text) {
    choice.purpose = choice.purpose == level ? level : purpose_in(control.name);
    choice.grade = console::rank_of_level(control.name);
  }
  if (choice.purpose == unknown && mentions(control.label, "human")) choice.purpose = other_game;
  if (choice.purpose == other_game && is_in_a_list(choice) &&
      !mentions(control.label, of_other_games) && !console::leads_elsewhere({"", control.label}))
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
  console::Screen screen;
  for (const std::string_view line : split(dialog.text, '\n')) {
    if (!trimmed(line).empty()) screen.lines.emplace_back(line);
  }
  std::vector offers = console::obvious_answers(screen);
  const bool is_obvious = !offers.empty() && dialog.kind == Dialog::Kind::prompt;
  if (dialog.kind == Dialog::Kind::confirm) {
    offers = {{dialog.usual}, {dialog.usual == "OK" ? "Cancel" : "No"}};
  } else if (!is_obvious) {
    offers = console::offers_in(screen);
  }
  if (offers.empty()) offers = {{dialog.usual.empty() ? "1" : dialog.usual}};
  Question question{"dialog " + dialog.text};
  for (const auto& [answer, label] : offers) {
    const Control control{.kind = Control::Kind::answer,
                          .value = answer,
                          .label = label.empty() ? answer : label,
                          .question = std::string(console::prompt_of(screen))};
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
  const bool has_a_verb =
      mentions(settings.front(), "switch change set make go try turn enable disable");
  const bool is_a_switch = settings.size() == 2;
  if (is_a_switch &&
      (has_a_verb || console::rank_of_level(settings[0]) == console::rank_of_level(settings[1]))) {
    return false;
  }
  for (int presses = 0; presses < std::ssize(settings); ++presses) {
    const std::string& setting =
        settings[has_a_verb ? (presses + settings.size() - 1) % settings.size() : presses];
    const int grade = console::rank_of_level(setting);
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
