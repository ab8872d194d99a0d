#pragma once

#include "noughts/bots/gui/scene.hpp"
#include "noughts/bots/program/program.hpp"

/// What controls are for. The words that are known here order the trials and name levels: whether a
/// control leads to a game is always found by using it.
namespace noughts::gui {

/// In the order in which they are best chosen.
enum class Purpose : std::uint8_t {
  opponent,
  /// Or an algorithm.
  level,
  unknown,
  mark,
  order,
  /// Such as saving settings.
  apply,
  start,
  /// Such as closing them.
  back,
  /// A game without the computer, or of another kind.
  other_game,
  /// Such as sound, or quitting.
  none
};

struct Choice {
  Control control;
  Purpose purpose = Purpose::unknown;
  /// What `strength_of` makes of its words. It orders the trials.
  int grade = 0;
  /// Its place among the choices of its question, which decides whether its losses count.
  Rank rank = {};
  /// Whether it is a value that the program did not offer.
  bool is_a_guess = false;
  /// Whether it is one of a list of algorithms. A lone button that names one may only explain it.
  bool is_an_algorithm = false;

  /// It changes when a control is relabelled.
  [[nodiscard]] std::string key() const { return control.id + '\n' + control.label; }
  [[nodiscard]] bool chooses_the_opponent() const {
    return grade > 0 || rank.value > 0 || is_an_algorithm;
  }
  [[nodiscard]] bool is_of_seating() const {
    return purpose == Purpose::mark || purpose == Purpose::order;
  }
};

/// Choices of which one is to be made.
struct Question {
  std::string key;
  Purpose purpose = Purpose::unknown;
  std::vector<Choice> choices = {};
};

struct Menu {
  /// The empty fields, each with what to type.
  std::vector<Choice> fields = {};
  std::vector<Question> questions = {};
  std::vector<Choice> starts = {};
  std::vector<Choice> ways_back = {};
  /// Single controls, which may be used or left alone.
  std::vector<Choice> extras = {};
};

Choice choice_of(const Control& control);

/// Leaves out what has a key in `spent`.
Menu menu_of(const std::vector<Control>& controls, const std::set<std::string>& spent);

/// Its choices are of the kind `answer`.
Question question_of(const Dialog& dialog);

bool may_step_through_levels(const Choice& button);
/// If these settings that a button steps through are levels, adds those that the question lacks.
bool add_settings(const Choice& button, const Texts& settings, Question& question);

/// After a level of this grade was chosen, a second list of levels must not undo it.
void agree_with_grade(int grade, Question& question);

}  // namespace noughts::gui
