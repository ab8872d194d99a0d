#include "noughts/bots/console/dialogue/explorer.hpp"

#include <algorithm>
#include <ranges>

#include "noughts/base/text.hpp"
#include "noughts/bots/console/dialogue/menu.hpp"
#include "noughts/bots/console/dialogue/prose.hpp"

namespace noughts::console {
namespace {

constexpr std::size_t deepest_menu = 12;
constexpr int most_questions = 400;
// Beyond so many in a row with no game found, a branch is taken to have none.
constexpr int most_barren_questions = 40;

struct Question {
  Screen screen;
  std::vector<Offer> offers;

  explicit Question(Screen shown) : screen(std::move(shown)), offers(offers_in(screen)) {}

  // The prompt, or the line above the list where the prompt is one that any menu might have.
  [[nodiscard]] std::string words() const {
    const std::string_view prompt = trimmed(prompt_of(screen));
    if (offers.size() < 2 || offers.front().label.empty()) return std::string(prompt);
    const auto first = std::ranges::find_if(
        screen.lines, [&](const std::string& line) { return has(line, offers.front().label); });
    if (first == screen.lines.end() || first + 1 == screen.lines.end()) return std::string(prompt);
    const bool has_title = first != screen.lines.begin() && is_prose(first[-1]);
    return std::string(trimmed(has_title ? first[-1] : *first));
  }

  [[nodiscard]] bool repeats(const Question& earlier) const {
    const bool has_own_list =
        offers.size() > 1 && offers != earlier.offers &&
        (offers_in({{std::string(prompt_of(screen))}}).size() < 2) &&
        std::ranges::all_of(offers, [](const Offer& offer) { return !offer.label.empty(); });
    return screen.lines.empty() ||
           (prompt_of(screen) == prompt_of(earlier.screen) && !has_own_list);
  }
};

struct Step {
  Question question;
  Offer given;
};

// Such an error says only that the answer was none that the program expects.
bool chokes_on_input(const Screen& screen) {
  return screen.ending == "printed without end" ||
         std::ranges::any_of(screen.lines, [](const std::string& line) {
           return has(line, "ValueError") || has(line, "InputMismatch") ||
                  has(line, "NumberFormat") || has(line, "KeyError") ||
                  has(line, "invalid_argument");
         });
}

std::string other_case(std::string answer) {
  if (answer != lower_case(answer)) return lower_case(answer);
  if (!answer.empty() && is_ascii_letter(answer[0]))
    answer[0] = static_cast<char>(answer[0] - 'a' + 'A');
  return answer;
}

// Without the answer, which a greeting may repeat.
std::string gist_of(const Screen& screen, const std::string& answer) {
  std::string gist;
  for (const std::string& line : screen.lines)
    gist +=
        is_prose(line) ? shape_of(answer.size() > 1 ? replace_all(line, answer, "") : line) : line;
  return gist;
}

class Explorer {
 public:
  Explorer(Console& console, const Hints& hints) : hints_(hints), lesson_(console, hints) {}

  std::vector<Ending> run() {
    for (const std::string& answer : hints_.answers) {
      const Question question(screen_after({}));
      const auto offer = std::ranges::find(question.offers, answer, &Offer::answer);
      path_.push_back({question, offer != question.offers.end() ? *offer : Offer{answer}});
    }
    if (const Screen screen = screen_after({}); !screen.waits()) {
      end_here(screen.has_failed() && !chokes_on_input(screen) ? Ending::Kind::broken
                                                               : Ending::Kind::unlearnt,
               screen);
      return endings_;
    }
    // Rare forms of keys cost many runs, so they are tried only if the common ones find nothing.
    for (const bool is_thorough : {false, true}) {
      is_thorough_ = is_thorough;
      endings_.clear();
      questions_ = barren_ = 0;
      visit(Question(screen_after({})));
      const auto has_kind = [&](Ending::Kind kind) {
        return std::ranges::count(endings_, kind, &Ending::kind) > 0;
      };
      if (has_kind(Ending::Kind::computer) ||
          (has_kind(Ending::Kind::two_players) && !has_kind(Ending::Kind::unlearnt)))
        break;
    }
    return endings_;
  }

 private:
  [[nodiscard]] Dialogue dialogue_so_far() const {
    Dialogue dialogue;
    for (const Step& step : path_) {
      dialogue.answers.push_back(step.given.answer);
      dialogue.questions.push_back(shape_of(prompt_of(step.question.screen)));
    }
    return dialogue;
  }

  Screen screen_after(const Keys& more, Patience patience = Patience::full) {
    Keys keys = dialogue_so_far().answers;
    keys.insert(keys.end(), more.begin(), more.end());
    return lesson_.run_of(keys, patience).last();
  }

  void end_here(Ending::Kind kind, const Screen& screen, std::optional<Dialogue> dialogue = {}) {
    Ending& ending = endings_.emplace_back(kind, std::vector<ProgramSetup::Answer>{},
                                           dialogue.value_or(dialogue_so_far()), screen);
    for (const auto& [question, given] : path_) {
      const auto ranks = std::ranges::count_if(
          question.offers, [](const Offer& offer) { return rank_of_level(offer.label) > 0; });
      const bool is_of_seating = asks_of_seating(question.screen, question.offers);
      // Alone among its like, `Random` is a coin for who starts.
      const int rank = rank_of_level(given.label);
      ending.answers.push_back({{question.words(), given.answer, given.label},
                                ranks > 1 || rank > 1 ? rank : 0,
                                is_of_seating});
    }
    if (kind != Ending::Kind::unlearnt) barren_ = 0;
  }

  bool learn_game(const Question& question, Lesson::Effort effort) {
    const std::optional outcome = lesson_.learn(dialogue_so_far(), effort);
    if (outcome) {
      end_here(outcome->dialogue ? Ending::Kind::computer : Ending::Kind::two_players,
               question.screen, outcome->dialogue);
    }
    return outcome.has_value();
  }

  // Returns whether it leads to a game.
  bool visit(const Question& question) {
    using enum Lesson::Effort;
    if (path_.size() > deepest_menu + hints_.answers.size() || ++questions_ > most_questions) {
      end_here(Ending::Kind::unlearnt, question.screen);
      return false;
    }
    if (++barren_ > most_barren_questions) return false;
    const std::size_t endings = endings_.size();
    const std::vector obvious = obvious_answers(question.screen);
    const bool is_of_cells = speaks_of_cells(question.screen);
    const bool is_menu = is_a_menu(question.screen);
    if (learn_game(question, known_only)) return true;
    const bool moves_first = is_of_cells || (!is_menu && obvious.empty());
    if (moves_first && learn_game(question, is_thorough_ ? all_keys : likely_keys)) return true;
    for (const Offer& offer : obvious) {
      // Two players need two names, and two marks.
      const auto is_the_same = [&](const Step& step) { return step.given.answer == offer.answer; };
      if (obvious.size() > 1 && std::ranges::any_of(path_, is_the_same) &&
          &offer != &obvious.back())
        continue;
      const std::optional found = follow(question, offer, false);
      if (found.value_or(false)) return true;
      if (found && endings_.size() > endings && !is_thorough_) return false;
    }
    const std::optional by_offers = follow_offers(question);
    if (by_offers.value_or(false)) return true;
    const bool shows_a_board = may_hold_a_board(question.screen.lines);
    if (!moves_first && (is_thorough_ || (shows_a_board && !by_offers)) &&
        learn_game(question, is_thorough_ ? all_keys : likely_keys)) {
      return true;
    }
    if ((!by_offers || !is_menu || is_thorough_) && (!is_of_cells || is_thorough_) &&
        follow_guesses(question))
      return true;
    const bool is_dead_end = is_menu && by_offers;
    if (moves_first && (is_of_cells || shows_a_board)) endings_.resize(endings);
    if (endings_.size() == endings && (path_.empty() || (!is_dead_end && obvious.empty())))
      end_here(Ending::Kind::unlearnt, question.screen);
    return false;
  }

  // Nothing if it took none of them.
  std::optional<bool> follow_offers(const Question& question) {
    std::optional<bool> any;
    for (const Offer& offer : question.offers) {
      const bool was_taken = std::ranges::any_of(path_, [&](const Step& step) {
        return step.given.answer == offer.answer && question.repeats(step.question);
      });
      if (was_taken || leads_elsewhere(offer)) continue;
      std::optional found = follow(question, offer, true);
      const Offer recased{other_case(offer.answer), offer.label};
      if (!found.value_or(false) && recased != offer &&
          std::ranges::count(question.offers, recased.answer, &Offer::answer) == 0) {
        if (const std::optional again = follow(question, recased, true)) found = again;
      }
      if (found) any = any.value_or(false) || *found;
    }
    return any;
  }

  bool follow_guesses(const Question& question) {
    const auto next = [&](const std::string& answer) {
      Screen screen = screen_after({answer}, patience_with(answer));
      return screen.waits() && !Question(screen).repeats(question) ? std::optional(screen)
                                                                   : std::nullopt;
    };
    // Where any text will do, only answers that lead somewhere else are worth following.
    std::set<std::string> gists;
    bool any = false;
    for (const std::string answer : {"", "Ann"}) {
      const std::optional screen = any ? std::nullopt : next(answer);
      if (screen && follow(question, {answer}, false).value_or(false)) {
        gists.insert(gist_of(*screen, answer));
        any = true;
      }
    }
    const bool takes_anything = any;
    for (const Keys& group : guesses_for(question)) {
      if (any && !takes_anything) break;
      for (const std::string& answer : group) {
        const std::optional screen = next(answer);
        if (!screen || (takes_anything && !gists.insert(gist_of(*screen, answer)).second)) continue;
        Question asked = question;
        for (const std::string& each : group) asked.offers.push_back({each, each});
        any = follow(takes_anything ? question : asked, {answer, is_prose(answer) ? answer : ""},
                     false)
                  .value_or(false) ||
              any;
      }
      if (takes_anything && group.front() == "y") break;
    }
    return any;
  }

  static std::vector<Keys> guesses_for(const Question& question) {
    // A much-followed course has its programs start so.
    if (mentions(prompt_of(question.screen), "command")) {
      return {{"start user easy", "start easy user", "start user medium", "start medium user",
               "start user hard", "start hard user"}};
    }
    return {{"1", "2", "3", "0"},
            {"y", "n"},
            {"X", "O"},
            {"x", "o"},
            {"Y", "N"},
            {"yes", "no"},
            {"easy", "medium", "hard"},
            {"start", "play"}};
  }

  static Patience patience_with(const std::string& guess) {
    return !guess.empty() && is_digit(guess.front()) ? Patience::full : Patience::brief;
  }

  // Nothing if the answer is refused, and else whether it leads to a game.
  std::optional<bool> follow(const Question& question, const Offer& offer, bool was_offered) {
    const Question next(
        screen_after({offer.answer}, was_offered ? Patience::full : patience_with(offer.answer)));
    // One pause may follow another.
    const bool is_again = next.repeats(question) &&
                          (!only_pauses(next.screen) || next.screen.lines == question.screen.lines);
    if (next.screen.waits() && (is_again || complains(next.screen))) return std::nullopt;
    if (next.screen.has_failed() && (!was_offered || chokes_on_input(next.screen)))
      return std::nullopt;
    path_.push_back({question, offer});
    bool found = false;
    if (next.screen.has_failed()) {
      end_here(Ending::Kind::broken, next.screen);
    } else if (next.screen.state == Screen::State::unsupported) {
      end_here(Ending::Kind::unlearnt, next.screen);
    } else if (next.screen.waits() && !is_a_loop(next)) {
      found = visit(next);
    }
    path_.pop_back();
    return found;
  }

  // A menu of settings leads back to the main one, but with something changed.
  bool is_a_loop(const Question& next) {
    const auto times = [&](const auto& test) { return std::ranges::count_if(path_, test); };
    const std::string shape = shape_of(prompt_of(next.screen));
    const auto repeats = times([&](const Step& step) { return next.repeats(step.question); });
    if (repeats == 0) {
      return next.offers.size() < 2 && times([&](const Step& step) {
                                         return shape_of(prompt_of(step.question.screen)) == shape;
                                       }) > 1;
    }
    if (repeats == 1 && !only_pauses(next.screen) && !obvious_answers(next.screen).empty())
      return false;
    if (only_pauses(next.screen)) return repeats > 3;
    if (repeats > 2 || path_.size() < 2) return true;
    // It is a setting if another answer to the last real choice comes back here too.
    const Step last = path_.back();
    const bool is_after_pause = last.question.offers.size() < 2;
    const std::vector<Step> rest(path_.end() - (is_after_pause ? 2 : 1), path_.end());
    path_.erase(path_.end() - std::ssize(rest), path_.end());
    const Question& choice = rest.front().question;
    const bool is_setting =
        !next.repeats(choice) && !speaks_of_cells(choice.screen) &&
        std::ranges::any_of(choice.offers, [&](const Offer& other) {
          Keys keys{other.answer};
          if (is_after_pause) keys.push_back(last.given.answer);
          return other.answer != rest.front().given.answer &&
                 (rank_of_level(rest.front().given.label) > 0 || choice.offers.size() <= 5) &&
                 Question(screen_after(keys)).repeats(next);
        });
    path_.insert(path_.end(), rest.begin(), rest.end());
    return !is_setting;
  }

  const Hints& hints_;
  Lesson lesson_;
  std::vector<Step> path_;
  std::vector<Ending> endings_;
  bool is_thorough_ = false;
  int questions_ = 0;
  int barren_ = 0;
};

}  // namespace

std::vector<Ending> explore(Console& console, const Hints& hints) {
  return Explorer(console, hints).run();
}

}  // namespace noughts::console
