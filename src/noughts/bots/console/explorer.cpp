#include "noughts/bots/console/explorer.hpp"

#include <algorithm>
#include <ranges>

#include "noughts/base/text.hpp"
#include "noughts/bots/console/first_reply.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/console/question.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {
namespace {

constexpr std::size_t deepest_menu = 12;
constexpr int most_questions = 400;
// Beyond so many in a row with no game found, a branch is taken to have none.
constexpr int most_barren_questions = 40;
constexpr Seconds time_if_barren{20};

// What comes of an answer, the worst first.
enum class Lead : std::uint8_t { refused, nowhere, game };

struct Step {
  Question question;
  Offer given;
  bool is_a_guess = false;
};

std::string other_case(std::string answer) {
  if (answer != lower_case(answer)) return lower_case(answer);
  if (!answer.empty() && is_ascii_letter(answer[0]))
    answer[0] = static_cast<char>(answer[0] - 'a' + 'A');
  return answer;
}

// Without the answer, which a greeting may repeat.
std::string gist_of(const Screen& screen, const std::string& answer) {
  std::string gist;
  for (const std::string& line : screen.lines) {
    gist +=
        is_prose(line) ? shape_of(answer.size() > 1 ? replace_all(line, answer, "") : line) : line;
  }
  return gist;
}

bool ends_alike(const Lines& one, const Lines& another) {
  const std::size_t shared = std::min({one.size(), another.size(), std::size_t{8}});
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

bool may_be_in_play(const Screen& screen) {
  return speaks_of_cells(screen.lines) || may_hold_a_board(screen.lines);
}

class Explorer {
 public:
  Explorer(Console& console, const Hints& hints)
      : console_(console), hints_(hints), prober_(console), lesson_(prober_, hints) {}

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
      last_found_ = console_.time_spent();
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
      dialogue.questions.push_back(shape_of(prompt_of(step.question.screen.lines)));
    }
    return dialogue;
  }

  Screen screen_after(const Keys& more, Patience patience = Patience::full) {
    Keys keys = dialogue_so_far().answers;
    keys.insert(keys.end(), more.begin(), more.end());
    return prober_.run_of(keys, patience).last();
  }

  void end_here(Ending::Kind kind, const Screen& screen,
                const std::optional<Dialogue>& dialogue = {}) {
    Ending& ending = endings_.emplace_back(kind, std::vector<ProgramSetup::Answer>{},
                                           dialogue.value_or(dialogue_so_far()), screen);
    for (const auto& [question, given, is_a_guess] : path_)
      ending.answers.push_back(answer_to(question, given, is_a_guess));
    if (kind == Ending::Kind::unlearnt) return;
    barren_ = 0;
    last_found_ = console_.time_spent();
  }

  bool learn_game(const Question& question, Calibration::Effort effort) {
    const std::optional outcome = lesson_.learn(dialogue_so_far(), effort);
    if (outcome) {
      end_here(outcome->dialogue ? Ending::Kind::computer : Ending::Kind::two_players,
               question.screen, outcome->dialogue);
    }
    if (outcome && outcome->dialogue && !outcome->dialogue->has_opened) follow_passes(question);
    return outcome.has_value();
  }

  // As in `Your move, or 0 to let me start`.
  void follow_passes(const Question& question) {
    for (const std::string& answer : ways_to_pass(question.screen)) {
      if (!screen_after({answer}, patience_with(answer)).waits()) continue;
      path_.push_back({question, {answer}});
      const std::optional outcome =
          lesson_.learn(dialogue_so_far(), Calibration::Effort::known_only);
      if (outcome && outcome->dialogue && outcome->dialogue->has_opened) {
        end_here(Ending::Kind::computer, question.screen, outcome->dialogue);
        endings_.back().answers.back().is_of_the_same_level = true;
      }
      path_.pop_back();
    }
  }

  bool gives_up_at(const Question& question) {
    const bool is_overdue =
        console_.time_spent() > last_found_ + ((is_thorough_ ? 1 : 3) * time_if_barren);
    const bool is_too_far =
        path_.size() > deepest_menu + hints_.answers.size() || ++questions_ > most_questions;
    if (!is_too_far && !is_overdue && ++barren_ <= most_barren_questions) return false;
    if (!std::exchange(has_given_up_, true)) end_here(Ending::Kind::unlearnt, question.screen);
    return true;
  }

  // Each way of going on costs runs, so the likeliest for this screen comes first.
  Lead visit(const Question& question) {
    if (gives_up_at(question)) return Lead::nowhere;
    const Screen& screen = question.screen;
    const Calibration::Effort effort =
        is_thorough_ ? Calibration::Effort::all_keys : Calibration::Effort::likely_keys;
    const std::vector obvious = obvious_answers(screen.lines);
    const bool is_of_cells = speaks_of_cells(screen.lines);
    const bool moves_first = is_of_cells || (!is_a_menu(screen) && obvious.empty());
    if (learn_game(question, Calibration::Effort::known_only) ||
        (moves_first && learn_game(question, effort)))
      return Lead::game;
    const Lead by_obvious = follow_obvious(question, obvious);
    if (by_obvious == Lead::game || (by_obvious == Lead::nowhere && !is_thorough_))
      return by_obvious;

    const std::size_t endings = endings_.size();
    const bool shows_a_board = may_hold_a_board(screen.lines);
    // There, what is typed is a move, and what follows it is no menu.
    const Lead by_offers = is_of_cells && shows_a_board ? Lead::refused : follow_offers(question);
    const bool may_be_a_move = is_thorough_ || by_offers == Lead::refused;
    if (by_offers == Lead::game || (!moves_first && may_be_a_move && learn_game(question, effort)))
      return Lead::game;
    const bool is_understood = by_offers == Lead::nowhere && is_a_menu(screen);
    if (follow_unoffered(question, is_understood) == Lead::game) return Lead::game;

    const bool is_in_play = moves_first && may_be_in_play(screen);
    if (is_in_play) endings_.resize(endings);
    if (endings_.size() == endings && (path_.empty() || (!is_understood && obvious.empty())))
      end_unlearnt(screen, is_in_play);
    return Lead::nowhere;
  }

  void end_unlearnt(const Screen& screen, bool is_in_play) {
    const std::optional last =
        is_in_play ? exit_on_moves(prober_, dialogue_so_far(), hints_.keys) : std::nullopt;
    end_here(Ending::Kind::unlearnt, last.value_or(screen));
  }

  Lead follow_obvious(const Question& question, const std::vector<Offer>& obvious) {
    for (const Offer& offer : obvious) {
      // Two players need two names, and two marks.
      const auto is_the_same = [&](const Step& step) { return step.given.answer == offer.answer; };
      if (&offer != &obvious.back() && std::ranges::any_of(path_, is_the_same)) continue;
      if (const Lead lead = follow(question, offer, false); lead != Lead::refused) return lead;
    }
    return Lead::refused;
  }

  Lead follow_offers(const Question& question) {
    Lead best = Lead::refused;
    for (const Offer& offer : question.offers) {
      const bool was_taken = std::ranges::any_of(path_, [&](const Step& step) {
        return step.given.answer == offer.answer && question.repeats(step.question);
      });
      if (was_taken || leads_elsewhere(offer.label)) continue;
      Lead lead = follow(question, offer, true);
      const Offer recased{other_case(offer.answer), offer.label};
      if (recased != offer && (lead == Lead::refused || !screen_after({offer.answer}).waits()))
        lead = std::max(lead, follow(question, recased, true));
      best = std::max(best, lead);
    }
    return best;
  }

  Lead follow_unoffered(const Question& question, bool is_understood) {
    const Screen& screen = question.screen;
    const bool digs_deeper = is_thorough_ && !may_hold_a_board(screen.lines);
    if (speaks_of_cells(screen.lines) && !digs_deeper) return Lead::refused;
    if (screen.takes_single_keys && follow_arrows(question) == Lead::game) return Lead::game;
    if (is_understood && !digs_deeper) return Lead::refused;
    const std::size_t endings = endings_.size();
    const Lead lead = follow_guesses(question);
    if (lead == Lead::game) replace_guessed_marks(question, endings);
    return lead;
  }

  // A question that takes any text may be asking for our mark, and most programs know only a line
  // of X or of O for a win. The endings from `first` on came of guesses at it.
  void replace_guessed_marks(const Question& question, std::size_t first) {
    const auto draws_the_answer = [&](const Ending& ending) {
      const Keys& answers = ending.dialogue.answers;
      if (!ending.dialogue.layout || answers.size() <= path_.size()) return false;
      const std::string answer = lower_case(answers[path_.size()]);
      return std::ranges::any_of(ending.dialogue.layout->marks, [&](const std::string& mark) {
        return !mark.empty() && answer.starts_with(lower_case(mark));
      });
    };
    const auto has_an_odd_mark = [&](const Ending& ending) {
      return draws_the_answer(ending) &&
             !consists_of(ending.dialogue.answers[path_.size()], "XOxo");
    };
    if (std::none_of(endings_.begin() + first, endings_.end(), has_an_odd_mark)) return;
    const std::size_t guessed = endings_.size();
    Question asked = question;
    asked.offers = {{"X"}, {"O"}};
    for (const Offer& offer : asked.offers) follow(asked, offer, false);
    // Otherwise its marks are digits whatever is typed.
    const bool asks_for_a_mark =
        std::any_of(endings_.begin() + guessed, endings_.end(), draws_the_answer);
    endings_.erase(endings_.begin() + (asks_for_a_mark ? first : guessed),
                   asks_for_a_mark ? endings_.begin() + guessed : endings_.end());
  }

  // Where only a colour marks the choice, the list's length is unknown.
  Lead follow_arrows(const Question& question) {
    const std::string down(arrow_keys[1]);
    const Screen second = screen_after({down}, Patience::brief);
    if (second.lines.size() < 2 || !second.waits()) return Lead::refused;
    const bool is_marked = second.lines != screen_after({down + down}).lines;
    std::vector<Lines> seen;
    std::string downs;
    Lead best = Lead::refused;
    for (int place = 0; place < (is_marked ? 6 : 3); ++place, downs += down) {
      const Lines shown = place == 0 ? question.screen.lines : screen_after({downs}).lines;
      const auto is_the_same = [&](const Lines& before) { return ends_alike(before, shown); };
      if (is_marked && std::ranges::any_of(seen, is_the_same)) break;
      seen.push_back(shown);
      best = std::max(best,
                      follow(question, {downs + std::string(enter_key), pointed_at(shown)}, true));
    }
    return best;
  }

  Lead follow_guesses(const Question& question) {
    for (const std::string& text : Keys{"", "Ann"}) {
      if (follow(question, {text}, false) != Lead::game) continue;
      // Where any text will do, only answers that lead somewhere else are worth following.
      std::set gists{gist_of(screen_after({text}), text)};
      for (const std::string& answer : Keys{"1", "2", "3", "0", "y", "n"}) {
        if (gists.insert(gist_of(screen_after({answer}, patience_with(answer)), answer)).second)
          follow(question, {answer}, false);
      }
      return Lead::game;
    }
    for (const Keys& group : guesses_for(question.screen)) {
      Question asked = question;
      for (const std::string& answer : group)
        asked.offers.push_back({answer, is_prose(answer) ? answer : ""});
      Lead best = Lead::refused;
      for (const Offer& offer : std::span(asked.offers).last(group.size()))
        best = std::max(best, follow(asked, offer, false));
      if (best == Lead::game) return best;
    }
    return Lead::nowhere;
  }

  static Patience patience_with(const std::string& guess) {
    return !guess.empty() && is_digit(guess.front()) ? Patience::full : Patience::brief;
  }

  Lead follow(const Question& question, const Offer& offer, bool was_offered) {
    const Question next(
        screen_after({offer.answer}, was_offered ? Patience::full : patience_with(offer.answer)));
    if (next.screen.waits() && next.refuses(question, offer.answer)) return Lead::refused;
    if (next.screen.has_failed() && (!was_offered || chokes_on_input(next.screen)))
      return Lead::refused;
    path_.push_back({question, offer, !was_offered});
    Lead lead = Lead::nowhere;
    if (next.screen.has_failed()) {
      end_here(Ending::Kind::broken, next.screen);
    } else if (next.screen.state == Screen::State::unsupported) {
      end_here(Ending::Kind::unlearnt, next.screen);
    } else if (next.screen.waits() && !is_a_loop(next)) {
      lead = visit(next);
    }
    path_.pop_back();
    return lead;
  }

  // A menu of settings leads back to the main one, but with something changed.
  bool is_a_loop(const Question& next) {
    const auto times = [&](const auto& test) { return std::ranges::count_if(path_, test); };
    const std::string shape = shape_of(prompt_of(next.screen.lines));
    const auto repeats = times([&](const Step& step) { return next.repeats(step.question); });
    if (repeats == 0) {
      return next.offers.size() < 2 &&
             times([&](const Step& step) {
               return shape_of(prompt_of(step.question.screen.lines)) == shape;
             }) > 1;
    }
    if (repeats == 1 && !only_pauses(next.screen.lines) &&
        !obvious_answers(next.screen.lines).empty())
      return false;
    if (only_pauses(next.screen.lines)) return repeats > 3;
    if (repeats > 2 || path_.size() < 2) return true;
    // It is a setting if another answer to the last real choice comes back here too.
    const Step last = path_.back();
    const bool is_after_pause = last.question.offers.size() < 2;
    const std::vector<Step> rest(path_.end() - (is_after_pause ? 2 : 1), path_.end());
    path_.erase(path_.end() - std::ssize(rest), path_.end());
    const Question& choice = rest.front().question;
    const bool is_setting =
        !next.repeats(choice) && !speaks_of_cells(choice.screen.lines) &&
        std::ranges::any_of(choice.offers, [&](const Offer& other) {
          Keys keys{other.answer};
          if (is_after_pause) keys.push_back(last.given.answer);
          return other.answer != rest.front().given.answer &&
                 (strength_of(rest.front().given.label) > 0 || choice.offers.size() <= 5) &&
                 Question(screen_after(keys)).repeats(next);
        });
    path_.insert(path_.end(), rest.begin(), rest.end());
    return !is_setting;
  }

  const Console& console_;
  const Hints& hints_;
  Prober prober_;
  Calibration lesson_;
  std::vector<Step> path_;
  std::vector<Ending> endings_;
  bool is_thorough_ = false;
  int questions_ = 0;
  int barren_ = 0;
  Seconds last_found_{0};
  bool has_given_up_ = false;
};

}  // namespace

std::vector<Ending> explore(Console& console, const Hints& hints) {
  return Explorer(console, hints).run();
}

}  // namespace noughts::console
