#include "noughts/bots/gui/explorer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "noughts/base/sorting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/gui/views.hpp"

namespace noughts::gui {
namespace {

constexpr std::size_t most_views = 250;
constexpr std::size_t most_moves = 12;
constexpr int most_unknown_moves = 3;
constexpr std::size_t most_starts = 3;

Way after(Way way, const Choice& choice, std::size_t place = 0, bool is_a_long_shot = false) {
  // What has led to a list of levels was no long shot.
  for (Way::Move& move : way.moves) {
    if (move.is_a_long_shot && choice.grade > 0)
      move = {{move.choice.control, Purpose::start}, move.place};
  }
  way.moves.push_back({choice, place, is_a_long_shot});
  way.spent.insert(choice.key());
  if (choice.control.kind == Control::Kind::field) way.spent.insert(choice.control.id);
  return way;
}

const Control* control_called(const std::string& hint, const std::vector<Control>& controls) {
  const std::string wanted = lower_case(hint);
  const auto misfit = [&](const Control& control) {
    const std::string label = lower_case(control.label);
    const bool is_part = hint.size() > 1 && has(label, wanted);
    if (control.kind == Control::Kind::field) return label.empty() && !control.is_hidden ? 4 : 5;
    if (label == wanted || control.id == hint) return control.is_hidden ? 2 : 0;
    return is_part ? 1 + (2 * static_cast<int>(control.is_hidden)) : 5;
  };
  const auto best = std::ranges::min_element(controls, {}, misfit);
  return best == controls.end() || misfit(*best) == 5 ? nullptr : &*best;
}

std::string list_of_labels(const std::vector<Control>& controls) {
  Texts labels;
  for (const Control& control : controls) {
    if (!control.is_hidden && !control.label.empty() && labels.size() < 20)
      labels.push_back(control.label);
  }
  return labels.empty() ? "none" : fmt::format("{}", fmt::join(labels, ", "));
}

class Explorer {
 public:
  Explorer(GuiSession& stage, const Hints& hints, std::uint64_t seed)
      : views_(stage, hints.cells, seed), hints_(hints) {}

  Exploration run() {
    found_.first_reel = view({}).reel;
    const Way hinted = follow_hints();
    explore(hinted);
    // A list that drops down only under the mouse, say.
    if (highest_hidden_grade() > best_grade_ && hinted.grade() == 0 && !has_hung_) {
      const Exploration plain = found_;
      const int plain_grade = best_grade_;
      uses_hidden_levels_ = true;
      explore(hinted);
      if (best_grade_ == plain_grade) found_ = plain;
      if (best_grade_ > plain_grade)
        found_.assumptions.emplace_back("its hidden levels can be chosen");
    }
    if (has_seen_enough()) {
      found_.assumptions.emplace_back(
          "the ways through its menus that were not tried do not count");
    }
    return found_;
  }

 private:
  const View& view(const Way& way) { return views_.after(way.steps()); }
  [[nodiscard]] bool has_seen_enough() const { return views_.all().size() >= most_views; }

  [[nodiscard]] int highest_hidden_grade() const {
    int grade = 0;
    for (const auto& [key, seen] : views_.all()) {
      for (const Control& control : seen.controls) {
        if (control.is_hidden && control.kind != Control::Kind::text)
          grade = std::max(grade, choice_of(control).grade);
      }
    }
    return grade;
  }

  Menu menu_at(const Way& way) {
    std::vector controls = view(way).controls;
    std::erase_if(controls, [&](const Control& control) {
      return control.is_hidden && (!uses_hidden_levels_ || choice_of(control).grade == 0);
    });
    Menu menu = menu_of(controls, way.spent);
    // Buttons for up and for down make one question.
    Question steps{"steps", Purpose::level};
    std::erase_if(menu.extras, [&](const Choice& extra) {
      if (!may_step_through_levels(extra) || way.grade() > 0) return false;
      return way.spent.contains(steps.key)
                 ? extra.purpose == Purpose::level
                 : add_settings(extra, views_.settings_of(way.steps(), extra.control), steps);
    });
    if (!steps.choices.empty()) menu.questions.push_back(steps);
    for (Question& question : menu.questions) agree_with_grade(way.grade(), question);
    sort_by(menu.questions, &Question::purpose);
    return menu;
  }

  Way follow_hints() {
    Way way;
    for (const std::string& hint : hints_.answers) {
      const View& here = view(way);
      if (here.reel.fault && here.open_dialog() == nullptr) break;
      if (const Dialog* dialog = here.open_dialog()) {
        const Control answer{
            .kind = Control::Kind::answer, .value = hint, .label = hint, .question = dialog->text};
        way = after(way, choice_of(answer));
        continue;
      }
      const Control* control = control_called(hint, here.controls);
      if (control == nullptr) {
        refuse(fmt::format("it has no control called {}; it has {}", quoted_excerpt(hint),
                           list_of_labels(here.controls)));
      }
      Choice choice = choice_of(*control);
      if (control->kind == Control::Kind::field) choice.control.label = choice.control.value = hint;
      for (const Control& other : here.controls) {
        const Choice rival = choice_of(other);
        const bool is_alike =
            rival.purpose == choice.purpose || other.kind == Control::Kind::option;
        if (is_alike && (other.group == control->group || choice.purpose == Purpose::level) &&
            (other.group == control->group || rival.purpose == Purpose::level))
          way.spent.insert(rival.key());
      }
      way = after(way, choice);
    }
    return way;
  }

  [[nodiscard]] bool is_weak(const Way& way) const {
    return way.grade() > 0 && way.grade() < best_grade_;
  }

  // Each of these returns whether it has found a game against the computer.
  bool explore(Way way) {
    if (has_hung_ || has_seen_enough() || way.moves.size() > most_moves) return false;
    const View& here = view(way);
    if (here.reel.lacks_a_control) return false;
    if (const Dialog* dialog = here.open_dialog()) return answer(way, *dialog);
    if (here.reel.fault) return keep(way, {.kind = Trial::Kind::broken, .fault = *here.reel.fault});
    const Menu menu = menu_at(way);
    if (!menu.fields.empty()) {
      for (const Choice& field : menu.fields) way = after(way, field);
      return explore(way);
    }
    for (const Question& question : menu.questions) {
      if (!leaves_the_rest(way, question, menu)) continue;
      if (choose(way, question)) return true;
      way.spent.insert(question.key);
      return explore(way);
    }
    bool found = false;
    for (const Question& question : menu.questions) found = choose(way, question) || found;
    for (const Question& question : menu.questions) way.spent.insert(question.key);
    found = apply_or_start(way, menu) || found;
    return try_extras(way, menu, found);
  }

  bool answer(const Way& way, const Dialog& dialog) {
    const Question question = question_of(dialog);
    const bool is_asked_again = way.spent.contains(question.key);
    if (is_asked_again && question.purpose != Purpose::start) return false;
    if (question.purpose != Purpose::unknown || dialog.kind != Dialog::Kind::confirm)
      return choose(way, question);
    // As a rule it only asks whether we are sure.
    Way asked = way;
    asked.spent.insert(question.key);
    const bool found = explore(after(asked, {question.choices.front().control, Purpose::start}));
    return explore(after(asked, question.choices.back(), 1, found)) || found;
  }

  // Whether the other choices can still be made after this one.
  bool leaves_the_rest(const Way& way, const Question& question, const Menu& menu) {
    const View& next = view(after(way, question.choices.back()));
    const auto stays = [&](const Choice& choice) { return next.shows(choice.control); };
    return std::ranges::all_of(menu.extras, stays) &&
           std::ranges::all_of(menu.questions, [&](const Question& other) {
             return &other == &question || stays(other.choices.front());
           });
  }

  bool choose(Way way, const Question& question) {
    way.spent.insert(question.key);
    std::vector<std::pair<int, std::size_t>> order;
    order.reserve(question.choices.size());
    for (std::size_t place = 0; place < question.choices.size(); ++place)
      order.emplace_back(-question.choices[place].grade, place);
    std::ranges::sort(order);
    bool found = false;
    for (const auto& [weakness, place] : order) {
      if (found && question.purpose == Purpose::start) break;
      const Way next = after(way, question.choices[place], place);
      const bool has_a_game = explore(next);
      if (!has_a_game && question.purpose == Purpose::level && !has_hung_)
        found_.ends.push_back({next, {}});
      found = found || has_a_game;
    }
    return found;
  }

  Trial trial_at(const Way& way) {
    const View& here = view(way);
    // A restart may have put a list back as it was.
    const bool is_undone = std::ranges::any_of(way.moves, [&](const Way::Move& move) {
      const Control& chosen = move.choice.control;
      return move.choice.purpose == Purpose::level && chosen.kind == Control::Kind::option &&
             std::ranges::any_of(here.controls, [&](const Control& other) {
               return other.group == chosen.group && other.is_on && other.label != chosen.label;
             });
    });
    return is_undone ? Trial{} : views_.trial_after(way.steps());
  }

  bool keep(const Way& way, const Trial& trial) {
    found_.ends.push_back({way, trial});
    const bool is_a_long_shot = std::ranges::any_of(way.moves, &Way::Move::is_a_long_shot);
    has_hung_ = has_hung_ || (trial.kind == Trial::Kind::broken && !is_a_long_shot &&
                              !is_weak(way) && (way.moves.empty() || ++hangs_ > 1));
    if (trial.kind == Trial::Kind::game) best_grade_ = std::max(best_grade_, way.grade());
    return trial.kind >= Trial::Kind::broken;
  }

  bool apply_or_start(const Way& way, const Menu& menu) {
    const bool has_a_new_choice =
        !way.moves.empty() && way.moves.back().choice.purpose < Purpose::apply;
    const auto apply = std::ranges::find(menu.starts, Purpose::apply, &Choice::purpose);
    if (has_a_new_choice && apply != menu.starts.end() &&
        explore(after(with_extras_spent(way, menu), *apply)))
      return true;
    if (start(way, menu)) return true;
    return std::ranges::any_of(menu.ways_back, [&](const Choice& back) {
      return (has_a_new_choice || way.moves.empty()) &&
             explore(after(with_extras_spent(way, menu), back));
    });
  }

  bool start(const Way& way, const Menu& menu) {
    const std::span starts =
        std::span(menu.starts).first(std::min(menu.starts.size(), most_starts));
    const bool is_live = trial_at(way).kind >= Trial::Kind::broken;
    bool found = false;
    Way base = way;
    for (const Choice& choice : starts) base.spent.insert(choice.key());
    if (is_live) {
      for (const Choice& extra : menu.extras) base.spent.insert(extra.key());
    }
    for (const Choice& choice : starts) {
      if (trial_at(way).kind == Trial::Kind::broken) break;
      const Way next =
          after(is_live ? base : with_extras_spent(base, menu), choice, 0, found && !is_live);
      found = (is_live ? restart(way, next) : explore(next)) || found;
    }
    return (is_live || !found) ? keep(way, trial_at(way)) || found : found;
  }

  static Way with_extras_spent(Way way, const Menu& menu) {
    for (const Choice& extra : menu.extras) {
      if (extra.purpose < Purpose::mark) way.spent.insert(extra.key());
    }
    return way;
  }

  // A game is on, but a choice may count only from the next, or a new game may bring up a menu.
  bool restart(const Way& way, const Way& next) {
    const View& before = view(way);
    const View& here = view(next);
    if (here.reel.fault || here.reel.pages.size() > before.reel.pages.size()) return false;
    const Menu menu = menu_at(next);
    if (here.open_dialog() != nullptr || !menu.questions.empty()) return explore(next);
    const bool has_a_new_choice =
        !way.moves.empty() && way.moves.back().choice.purpose != Purpose::start;
    if (!has_a_new_choice && here.state == before.state) return false;
    return trial_at(next).kind == Trial::Kind::game && keep(next, trial_at(next));
  }

  bool try_extras(Way way, const Menu& menu, bool found) {
    std::vector extras = menu.extras;
    // A first click may only lift a curtain, unless it throws.
    if (!found && trial_at(way).kind == Trial::Kind::dead &&
        trial_at(way).game.position().plies() == 0)
      extras.push_back({{.id = view(way).boards.front().spots[4].id, .label = "the board"}});
    // A question that was passed over may lead on after one of these.
    for (const Question& question : menu.questions) way.spent.erase(question.key);
    for (std::size_t place = 0; place < extras.size(); ++place) {
      const Choice& extra = extras[place];
      if (!way.spent.insert(extra.key()).second || !is_worth_trying(way, extra, found)) continue;
      const bool is_a_long_shot =
          found && (extra.purpose != Purpose::level || extra.control.kind == Control::Kind::text);
      Way next = after(way, extra, place + 1, is_a_long_shot);
      // Guesses are not combined, unless a game needs it.
      for (const Choice& other : extras) {
        if (is_a_long_shot && other.purpose == Purpose::unknown) next.spent.insert(other.key());
      }
      if (!is_idle(way, next)) found = explore(next) || found;
    }
    return found;
  }

  [[nodiscard]] bool is_worth_trying(const Way& way, const Choice& extra, bool has_a_game) const {
    if (has_a_game && (is_weak(way) || extra.purpose == Purpose::other_game)) return false;
    const auto is_a_guess = [](const Way::Move& move) {
      return move.choice.purpose == Purpose::unknown &&
             move.choice.control.kind != Control::Kind::option;
    };
    return extra.purpose != Purpose::unknown ||
           std::ranges::count_if(way.moves, is_a_guess) < most_unknown_moves;
  }

  // A button may choose something without showing it, but mere words seldom do.
  bool is_idle(const Way& way, const Way& next) {
    if (next.moves.back().choice.control.kind != Control::Kind::text) return false;
    const View& here = view(next);
    return here.state == view(way).state && here.reel.words == view(way).reel.words &&
           here.open_dialog() == nullptr;
  }

  Views views_;
  const Hints& hints_;
  Exploration found_;
  int best_grade_ = 0;
  int hangs_ = 0;
  bool uses_hidden_levels_ = false;
  /// Each hang costs the whole move time.
  bool has_hung_ = false;
};

}  // namespace

Steps Way::steps() const {
  Steps steps;
  steps.reserve(moves.size());
  for (const Move& move : moves) steps.push_back(move.choice.control);
  return steps;
}

int Way::grade() const {
  int grade = 0;
  for (const Move& move : moves) grade = std::max(grade, move.choice.grade);
  return grade;
}

Exploration explore(GuiSession& stage, const Hints& hints, std::uint64_t seed) {
  return Explorer(stage, hints, seed).run();
}

}  // namespace noughts::gui
