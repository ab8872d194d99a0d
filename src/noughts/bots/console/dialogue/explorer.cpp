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
constexpr Seconds time_if_barren{20};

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

  // Numbers that come before a list, such as scores, may pass for a part of it.
  [[nodiscard]] bool has_the_list_of(const Question& earlier) const {
    return !earlier.offers.empty() && std::ranges::all_of(earlier.offers, [&](const Offer& offer) {
      return offer.label.empty() ? std::ranges::count(offers, offer) > 0
                                 : std::ranges::any_of(screen.lines, [&](const std::string& line) {
                                     return has(line, offer.label);
                                   });
    });
  }

  [[nodiscard]] bool repeats(const Question& earlier) const {
    const bool has_own_list =
        offers.size() > 1 && !has_the_list_of(earlier) &&
        (offers_in({{std::string(prompt_of(screen))}}).size() < 2) &&
        std::ranges::all_of(offers, [](const Offer& offer) { return !offer.label.empty(); });
    return screen.lines.empty() ||
           (prompt_of(screen) == prompt_of(earlier.screen) && !has_own_list);
  }
};

struct Step {
  Question question;
  Offer given;
  bool is_a_guess = false;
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

bool ends_alike(const Lines& one, const Lines& another) {
  const std::size_t shared = std::min<std::size_t>({one.size(), another.size(), 8});
  return std::equal(one.end() - shared, one.end(), another.end() - shared);
}

std::string pointed_at(const Lines& lines) {
  for (const std::string& line : std::views::reverse(lines)) {
    for (const std::string_view pointer : {"❯", "›", "▶", "►", "→", "->", ">"}) {
      if (trimmed(line).starts_with(pointer))
        return std::string(trimmed(trimmed(line).substr(pointer.size())));
    }
  }
  return "";
}

// One of its answers was refused in words that were not known for a refusal.
bool is_a_detour(const Ending& ending, const std::vector<Ending>& all) {
  const Keys& answers = ending.dialogue.answers;
  return std::ranges::any_of(all, [&](const Ending& other) {
    const Keys& fewer = other.dialogue.answers;
    if (fewer.size() + 1 != answers.size() || other.kind != ending.kind) return false;
    const auto [extra, rest] = std::ranges::mismatch(answers, fewer);
    const ProgramSetup::Answer& skipped = ending.answers[extra - answers.begin()];
    return rest != fewer.end() && std::equal(extra + 1, answers.end(), rest) && skipped.is_a_guess;
  });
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
      has_given_up_ = false;
      questions_ = barren_ = 0;
      last_found_ = Clock::now();
      visit(Question(screen_after({})));
      const auto has_kind = [&](Ending::Kind kind) {
        return std::ranges::count(endings_, kind, &Ending::kind) > 0;
      };
      if (has_kind(Ending::Kind::computer) ||
          (has_kind(Ending::Kind::two_players) && !has_kind(Ending::Kind::unlearnt)))
        break;
    }
    std::erase_if(endings_,
                  [all = endings_](const Ending& ending) { return is_a_detour(ending, all); });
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
    for (const auto& [question, given, is_a_guess] : path_) {
      const auto ranks = std::ranges::count_if(
          question.offers, [](const Offer& offer) { return rank_of_level(offer.label) > 0; });
      const bool is_of_seating = asks_of_seating(question.screen, question.offers);
      // Alone among its like, `Random` is a coin for who starts.
      const int rank = rank_of_level(given.label);
      ending.answers.push_back({{question.words(), given.answer, given.label},
                                ranks > 1 || rank > 1 ? rank : 0,
                                is_of_seating,
                                is_a_guess});
    }
    if (kind == Ending::Kind::unlearnt) return;
    barren_ = 0;
    last_found_ = Clock::now();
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
    const bool is_overdue =
        Clock::now() > last_found_ + (is_thorough_ ? time_if_barren : 3 * time_if_barren);
    if (++barren_ > most_barren_questions || is_overdue) {
      if (!std::exchange(has_given_up_, true)) end_here(Ending::Kind::unlearnt, question.screen);
      return false;
    }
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
      if (found && !is_thorough_) return false;
    }
    const bool shows_a_board = may_hold_a_board(question.screen.lines);
    // What is typed here is a move, and what follows it is no menu.
    const bool is_in_game = is_of_cells && (shows_a_board || !is_thorough_);
    const std::optional by_offers =
        is_in_game && shows_a_board ? std::nullopt : follow_offers(question);
    if (by_offers.value_or(false)) return true;
    if (!moves_first && (is_thorough_ || (shows_a_board && !by_offers)) &&
        learn_game(question, is_thorough_ ? all_keys : likely_keys)) {
      return true;
    }
    if (question.screen.takes_single_keys && !is_of_cells && follow_arrows(question)) return true;
    if ((!by_offers || !is_menu || (is_thorough_ && !shows_a_board)) && !is_in_game &&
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
      if ((!found || !screen_after({offer.answer}).waits()) && recased != offer &&
          std::ranges::count(question.offers, recased.answer, &Offer::answer) == 0) {
        if (const std::optional again = follow(question, recased, true)) found = again;
      }
      if (found) any = any.value_or(false) || *found;
    }
    return any;
  }

  // A list whose choice is made with the arrows. Where only a colour marks that, its length is
  // unknown.
  bool follow_arrows(const Question& question) {
    const std::string down(arrow_keys[1]);
    if (screen_after({down}, Patience::brief).lines.size() < 2 ||
        screen_after({down}).state != Screen::State::waiting)
      return false;
    const bool is_marked = screen_after({down}).lines != screen_after({down + down}).lines;
    std::vector<Lines> seen;
    std::string downs;
    bool any = false;
    for (int place = 0; place < (is_marked ? 6 : 3); ++place, downs += down) {
      const Lines shown = place == 0 ? question.screen.lines : screen_after({downs}).lines;
      if (is_marked && place > 0 &&
          std::ranges::any_of(seen, [&](const Lines& before) { return ends_alike(before, shown); }))
        break;
      seen.push_back(shown);
      any = follow(question, {downs + std::string(enter_key), pointed_at(shown)}, true)
                .value_or(false) ||
            any;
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
    for (const std::string& answer : Keys{"", "Ann"}) {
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
    std::vector<Keys> groups{{"1", "2", "3", "0"},
                             {"y", "n"},
                             {"X", "O"},
                             {"x", "o"},
                             {"Y", "N"},
                             {"yes", "no"},
                             {"easy", "medium", "hard"},
                             {"start", "play"}};
    // A much-followed course has its programs start so.
    if (mentions(prompt_of(question.screen), "command")) {
      groups.insert(groups.begin() + 1,
                    {"start user easy", "start easy user", "start user medium", "start medium user",
                     "start user hard", "start hard user"});
    }
    return groups;
  }

  static Patience patience_with(const std::string& guess) {
    return !guess.empty() && is_digit(guess.front()) ? Patience::full : Patience::brief;
  }

  // Nothing if the answer is refused, and else whether it leads to a game.
  std::optional<bool> follow(const Question& question, const Offer& offer, bool was_offered) {
    const Question next(
        screen_after({offer.answer}, was_offered ? Patience::full : patience_with(offer.answer)));
    // One pause may follow another.
    const bool is_told_by_lines = only_pauses(next.screen) || has(offer.answer, enter_key);
    const bool is_again =
        next.repeats(question) && (!is_told_by_lines || next.screen.lines == question.screen.lines);
    if (next.screen.waits() && (is_again || complains(next.screen))) return std::nullopt;
    if (next.screen.has_failed() && (!was_offered || chokes_on_input(next.screen)))
      return std::nullopt;
    path_.push_back({question, offer, !was_offered});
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
  Deadline last_found_;
  bool has_given_up_ = false;
};

}  // namespace

std::vector<Ending> explore(Console& console, const Hints& hints) {
  return Explorer(console, hints).run();
}

}  // namespace noughts::console
