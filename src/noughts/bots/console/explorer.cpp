#include "noughts/bots/console/explorer.hpp"

#include <algorithm>
#include <ranges>

#include "noughts/base/text.hpp"
#include "noughts/bots/console/first_reply.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/console/menu_screen.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {
namespace {

constexpr std::size_t deepest_menu = 12;
constexpr int most_questions = 400;
// The search gives up after this many questions in a row, or this much time, without finding a
// game. It makes up to two passes through the menus. The first tries only the likely forms of keys
// and is the likelier to succeed, so it gets three times the time.
constexpr int most_questions_without_a_game = 40;
constexpr Seconds time_without_a_game{20};

// What comes of an answer, the worst first: the program refuses it, accepts it but no game follows,
// or leads to a game.
enum class PathResult : std::uint8_t { refused, nowhere, game };

struct MenuStep {
  MenuScreen question;
  Offer given;
  bool is_a_guess = false;
};

// What a screen says, for comparing it with another. The answer that led to it is left out, since a
// greeting may repeat that.
std::string gist_of(const Screen& screen, const std::string& answer) {
  std::string gist;
  for (const std::string& line : screen.lines) {
    gist +=
        is_prose(line) ? shape_of(answer.size() > 1 ? replace_all(line, answer, "") : line) : line;
  }
  return gist;
}

bool ends_alike(const ScreenLines& one, const ScreenLines& another) {
  const std::size_t shared = std::min({one.size(), another.size(), std::size_t{8}});
  return std::equal(one.end() - shared, one.end(), another.end() - shared);
}

// The item that is selected in a menu that is worked with the arrow keys, as in `> Hard`.
std::string pointed_at(const ScreenLines& lines) {
  for (const std::string& line : std::views::reverse(lines)) {
    for (const std::string_view pointer : {"❯", "›", "▶", "►", "→", "->", ">"}) {
      if (trimmed(line).starts_with(pointer))
        return std::string(trimmed(trimmed(line).substr(pointer.size())));
    }
  }
  return "";
}

// Whether this path is another path with one extra guess in it. The program then refused the guess
// and asked again, in words that we did not recognise as a refusal.
bool is_a_detour(const Ending& ending, const std::vector<Ending>& all) {
  const Keys& answers = ending.dialogue.answers;
  return std::ranges::any_of(all, [&](const Ending& other) {
    const Keys& fewer = other.dialogue.answers;
    if (fewer.size() + 1 != answers.size() || other.kind != ending.kind) return false;
    const auto [extra, rest] = std::ranges::mismatch(answers, fewer);
    const MenuAnswer& skipped = ending.answers[extra - answers.begin()];
    return rest != fewer.end() && std::equal(extra + 1, answers.end(), rest) && skipped.is_a_guess;
  });
}

bool may_be_in_play(const Screen& screen) {
  return speaks_of_cells(screen.lines) || may_hold_a_board(screen.lines);
}

class ConsoleExplorer {
 public:
  ConsoleExplorer(Console& console, const Hints& hints)
      : console_(console), hints_(hints), prober_(console), calibrator_(prober_, hints) {}

  std::vector<Ending> run() {
    for (const std::string& answer : hints_.answers) {
      const MenuScreen question(screen_after({}));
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
      questions_ = questions_without_a_game_ = 0;
      last_found_ = console_.time_spent();
      visit(MenuScreen(screen_after({})));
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
    for (const MenuStep& step : path_) {
      dialogue.answers.push_back(step.given.answer);
      dialogue.questions.push_back(shape_of(prompt_of(step.question.screen.lines)));
      dialogue.menus.push_back(step.question.words());
    }
    return dialogue;
  }

  Screen screen_after(const Keys& more, WaitLimit wait_limit = WaitLimit::full) {
    Keys keys = dialogue_so_far().answers;
    keys.insert(keys.end(), more.begin(), more.end());
    return prober_.run_of(keys, wait_limit).last();
  }

  void end_here(Ending::Kind kind, const Screen& screen,
                const std::optional<Dialogue>& dialogue = {}) {
    Ending& ending = endings_.emplace_back(kind, std::vector<MenuAnswer>{},
                                           dialogue.value_or(dialogue_so_far()), screen);
    for (const auto& [question, given, is_a_guess] : path_)
      ending.answers.push_back(answer_to(question, given, is_a_guess));
    if (kind == Ending::Kind::unlearnt) return;
    questions_without_a_game_ = 0;
    last_found_ = console_.time_spent();
  }

  // Tries moves at this screen. Returns whether there is a game here, and if so adds its ending.
  bool learn_game(const MenuScreen& question, KeySearch search) {
    const std::optional learnt = calibrator_.learn(dialogue_so_far(), search);
    if (learnt) {
      end_here(learnt->is_for_two ? Ending::Kind::two_players : Ending::Kind::computer,
               question.screen, learnt->dialogue);
    }
    if (learnt && !learnt->is_for_two && !learnt->dialogue.has_opened) follow_passes(question);
    return learnt.has_value();
  }

  // Tries the answers that let the computer start, as in `Your move, or 0 to let me start`.
  void follow_passes(const MenuScreen& question) {
    for (const std::string& answer : ways_to_pass(question.screen)) {
      if (!screen_after({answer}, wait_limit_after(answer)).waits()) continue;
      path_.push_back({question, {answer}});
      const std::optional learnt = calibrator_.learn(dialogue_so_far(), KeySearch::known_only);
      if (learnt && !learnt->is_for_two && learnt->dialogue.has_opened) {
        end_here(Ending::Kind::computer, question.screen, learnt->dialogue);
        endings_.back().answers.back().keeps_the_level = true;
      }
      path_.pop_back();
    }
  }

  bool gives_up_at(const MenuScreen& question) {
    const bool is_overdue =
        console_.time_spent() > last_found_ + ((is_thorough_ ? 1 : 3) * time_without_a_game);
    const bool is_too_far =
        path_.size() > deepest_menu + hints_.answers.size() || ++questions_ > most_questions;
    if (!is_too_far && !is_overdue && ++questions_without_a_game_ <= most_questions_without_a_game)
      return false;
    if (!std::exchange(has_given_up_, true)) end_here(Ending::Kind::unlearnt, question.screen);
    return true;
  }

  // Explores all that lies behind one screen. It may be a prompt for a move, a question with an
  // obvious answer, a menu, or a question that offers nothing. Each try costs runs of the program,
  // so the likeliest for this screen comes first.
  PathResult visit(const MenuScreen& question) {
    if (gives_up_at(question)) return PathResult::nowhere;
    const Screen& screen = question.screen;
    const KeySearch search = is_thorough_ ? KeySearch::all_keys : KeySearch::likely_keys;
    const std::vector obvious = obvious_answers(screen.lines);
    const bool is_of_cells = speaks_of_cells(screen.lines);
    const bool tries_moves_first = is_of_cells || (!is_a_menu(screen) && obvious.empty());
    if (learn_game(question, KeySearch::known_only) ||
        (tries_moves_first && learn_game(question, search)))
      return PathResult::game;
    const PathResult by_obvious = follow_obvious(question, obvious);
    if (by_obvious == PathResult::game || (by_obvious == PathResult::nowhere && !is_thorough_))
      return by_obvious;

    const std::size_t endings = endings_.size();
    const bool shows_a_board = may_hold_a_board(screen.lines);
    // Beside a board and a prompt for a cell, what looks like a menu of numbers is the list of
    // moves.
    const PathResult by_offers =
        is_of_cells && shows_a_board ? PathResult::refused : follow_offers(question);
    const bool may_be_a_move = is_thorough_ || by_offers == PathResult::refused;
    if (by_offers == PathResult::game ||
        (!tries_moves_first && may_be_a_move && learn_game(question, search)))
      return PathResult::game;
    const bool is_understood = by_offers == PathResult::nowhere && is_a_menu(screen);
    if (follow_unoffered(question, is_understood) == PathResult::game) return PathResult::game;

    const bool is_in_play = tries_moves_first && may_be_in_play(screen);
    // If this is a game that we could not learn, the paths beyond it were only its moves.
    if (is_in_play) endings_.resize(endings);
    if (endings_.size() == endings && (path_.empty() || (!is_understood && obvious.empty())))
      end_unlearnt(screen, is_in_play);
    return PathResult::nowhere;
  }

  void end_unlearnt(const Screen& screen, bool is_in_play) {
    const std::optional last =
        is_in_play ? exit_on_moves(prober_, dialogue_so_far(), hints_.keys) : std::nullopt;
    end_here(Ending::Kind::unlearnt, last.value_or(screen));
  }

  PathResult follow_obvious(const MenuScreen& question, const std::vector<Offer>& obvious) {
    for (const Offer& offer : obvious) {
      // Prefer an answer that has not been given yet, since two players need two names, or two
      // marks.
      const auto is_the_same = [&](const MenuStep& step) {
        return step.given.answer == offer.answer;
      };
      if (&offer != &obvious.back() && std::ranges::any_of(path_, is_the_same)) continue;
      const std::size_t endings = endings_.size();
      const PathResult result = follow(question, offer, false);
      if (result == PathResult::game && obvious.front().answer == "Ann")
        seek_a_computer(question, {""}, endings);
      if (result != PathResult::refused) return result;
    }
    return PathResult::refused;
  }

  // Follows every offer. One that is refused is tried again in the other case, as `y` for `(Y/N)`.
  PathResult follow_offers(const MenuScreen& question) {
    PathResult best = PathResult::refused;
    for (const Offer& offer : question.offers) {
      const bool was_taken = std::ranges::any_of(path_, [&](const MenuStep& step) {
        return step.given.answer == offer.answer && question.repeats(step.question);
      });
      if (was_taken || leads_elsewhere(offer.label)) continue;
      PathResult result = follow(question, offer, true);
      const Offer recased{other_case(offer.answer), offer.label};
      if (recased != offer &&
          (result == PathResult::refused || !screen_after({offer.answer}).waits()))
        result = std::max(result, follow(question, recased, true));
      best = std::max(best, result);
    }
    return best;
  }

  // Tries answers that the screen does not offer. `is_understood` means that it is a menu whose own
  // answers were accepted, so that guessing is unlikely to find more.
  PathResult follow_unoffered(const MenuScreen& question, bool is_understood) {
    const Screen& screen = question.screen;
    const bool digs_deeper = is_thorough_ && !may_hold_a_board(screen.lines);
    if (speaks_of_cells(screen.lines) && !digs_deeper) return PathResult::refused;
    if (screen.takes_single_keys && follow_arrows(question) == PathResult::game)
      return PathResult::game;
    if (is_understood && !digs_deeper) return PathResult::refused;
    const std::size_t endings = endings_.size();
    const PathResult result = follow_guesses(question);
    if (result == PathResult::game) replace_guessed_marks(question, endings);
    return result;
  }

  // A question that accepts any text may be asking for our mark. A guess such as `1` is then drawn
  // on the board, but most programs detect only a line of X or of O, and would seem to ignore our
  // wins. So if the endings from `first` on have such a mark, replace them by those for `X` and
  // `O`.
  void replace_guessed_marks(const MenuScreen& question, std::size_t first) {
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
    MenuScreen asked = question;
    asked.offers = {{"X"}, {"O"}};
    for (const Offer& offer : asked.offers) follow(asked, offer, false);
    // If X and O are not drawn, the match was a coincidence: the program's marks are always digits.
    const bool asks_for_a_mark =
        std::any_of(endings_.begin() + guessed, endings_.end(), draws_the_answer);
    endings_.erase(endings_.begin() + (asks_for_a_mark ? first : guessed),
                   asks_for_a_mark ? endings_.begin() + guessed : endings_.end());
  }

  // Tries up to six items of a menu that is worked with the arrow keys, stopping when the selection
  // returns to an item already seen. If only a colour marks the selection, we cannot see it move,
  // and try three items.
  PathResult follow_arrows(const MenuScreen& question) {
    const std::string down(arrow_keys[1]);
    const Screen second = screen_after({down}, WaitLimit::brief);
    if (second.lines.size() < 2 || !second.waits()) return PathResult::refused;
    const bool is_marked = second.lines != screen_after({down + down}).lines;
    std::vector<ScreenLines> seen;
    std::string downs;
    PathResult best = PathResult::refused;
    for (int place = 0; place < (is_marked ? 6 : 3); ++place, downs += down) {
      const ScreenLines shown = place == 0 ? question.screen.lines : screen_after({downs}).lines;
      const auto is_the_same = [&](const ScreenLines& before) { return ends_alike(before, shown); };
      if (is_marked && std::ranges::any_of(seen, is_the_same)) break;
      seen.push_back(shown);
      best = std::max(best,
                      follow(question, {downs + std::string(enter_key), pointed_at(shown)}, true));
    }
    return best;
  }

  // An open question may choose the computer without a sign of it on the next screen, as `How many
  // players?` does. So if the endings from `first` on are all games for two, this follows the other
  // `answers` too, and keeps what they find of a computer.
  void seek_a_computer(const MenuScreen& question, const Keys& answers, std::size_t first) {
    const auto has_no_computer = [](const Ending& ending) {
      return ending.kind != Ending::Kind::computer;
    };
    if (is_seeking_a_computer_ ||
        !std::all_of(endings_.begin() + first, endings_.end(), has_no_computer))
      return;
    const std::size_t known = endings_.size();
    is_seeking_a_computer_ = true;
    for (const std::string& answer : answers) follow(question, {answer}, false);
    is_seeking_a_computer_ = false;
    endings_.erase(std::remove_if(endings_.begin() + known, endings_.end(), has_no_computer),
                   endings_.end());
  }

  PathResult follow_guesses(const MenuScreen& question) {
    for (const std::string& text : Keys{"", "Ann"}) {
      const std::size_t endings = endings_.size();
      if (follow(question, {text}, false) != PathResult::game) continue;
      if (is_seeking_a_computer_) return PathResult::game;
      Keys alike;
      // The question accepts any text, so follow only those further answers that lead to another
      // screen.
      std::set gists{gist_of(screen_after({text}), text)};
      for (const std::string& answer : Keys{"1", "2", "3", "0", "y", "n"}) {
        if (gists.insert(gist_of(screen_after({answer}, wait_limit_after(answer)), answer))
                .second) {
          follow(question, {answer}, false);
        } else {
          alike.push_back(answer);
        }
      }
      seek_a_computer(question, alike, endings);
      return PathResult::game;
    }
    for (const Keys& group : guesses_for(question.screen)) {
      MenuScreen asked = question;
      for (const std::string& answer : group)
        asked.offers.push_back({answer, is_prose(answer) ? answer : ""});
      PathResult best = PathResult::refused;
      for (const Offer& offer : std::span(asked.offers).last(group.size()))
        best = std::max(best, follow(asked, offer, false));
      if (best == PathResult::game) return best;
    }
    return PathResult::nowhere;
  }

  // A guess that is no number gets only a brief wait, since text where a number is expected can
  // send a program into an endless loop.
  static WaitLimit wait_limit_after(const std::string& guess) {
    return !guess.empty() && is_digit(guess.front()) ? WaitLimit::full : WaitLimit::brief;
  }

  // Gives one answer, and explores what follows. A crash counts against the program only if it
  // offered that answer, and did not merely fail to parse it.
  PathResult follow(const MenuScreen& question, const Offer& offer, bool was_offered) {
    const MenuScreen next(screen_after(
        {offer.answer}, was_offered ? WaitLimit::full : wait_limit_after(offer.answer)));
    if (next.screen.waits() && next.refuses(question, offer.answer)) return PathResult::refused;
    if (next.screen.has_failed() && (!was_offered || chokes_on_input(next.screen)))
      return PathResult::refused;
    path_.push_back({question, offer, !was_offered});
    PathResult result = PathResult::nowhere;
    if (next.screen.has_failed()) {
      end_here(Ending::Kind::broken, next.screen);
    } else if (next.screen.state == Screen::State::unsupported) {
      end_here(Ending::Kind::unlearnt, next.screen);
    } else if (next.screen.waits() && !is_a_loop(next)) {
      result = visit(next);
    }
    path_.pop_back();
    return result;
  }

  // Whether `next` is a question that this path has met before, so that going on would find nothing
  // new. Coming back is no loop if a setting was changed on the way, as when a menu of levels leads
  // back to the main menu.
  bool is_a_loop(const MenuScreen& next) {
    const auto times = [&](const auto& test) { return std::ranges::count_if(path_, test); };
    const std::string shape = shape_of(prompt_of(next.screen.lines));
    const auto repeats = times([&](const MenuStep& step) { return next.repeats(step.question); });
    if (repeats == 0) {
      return next.offers.size() < 2 &&
             times([&](const MenuStep& step) {
               return shape_of(prompt_of(step.question.screen.lines)) == shape;
             }) > 1;
    }
    if (repeats == 1 && !only_pauses(next.screen.lines) &&
        !obvious_answers(next.screen.lines).empty())
      return false;
    if (only_pauses(next.screen.lines)) return repeats > 3;
    if (repeats > 2 || path_.size() < 2) return true;
    // Find the question that led back here, stepping over one pause after it. That question was a
    // setting if another answer to it comes back here too.
    const MenuStep last = path_.back();
    const bool is_after_pause = last.question.offers.size() < 2;
    const std::vector<MenuStep> rest(path_.end() - (is_after_pause ? 2 : 1), path_.end());
    path_.erase(path_.end() - std::ssize(rest), path_.end());
    const MenuScreen& choice = rest.front().question;
    const bool is_setting =
        !next.repeats(choice) && !speaks_of_cells(choice.screen.lines) &&
        std::ranges::any_of(choice.offers, [&](const Offer& other) {
          Keys keys{other.answer};
          if (is_after_pause) keys.push_back(last.given.answer);
          return other.answer != rest.front().given.answer &&
                 (strength_of(rest.front().given.label) > 0 || choice.offers.size() <= 5) &&
                 MenuScreen(screen_after(keys)).repeats(next);
        });
    path_.insert(path_.end(), rest.begin(), rest.end());
    return !is_setting;
  }

  const Console& console_;
  const Hints& hints_;
  KeyProber prober_;
  ConsoleCalibrator calibrator_;
  // The questions that were answered on the way to the screen that is being visited.
  std::vector<MenuStep> path_;
  std::vector<Ending> endings_;
  // Whether this is the second pass, which tries rare forms of keys and more guesses.
  bool is_thorough_ = false;
  // Set within `seek_a_computer`, which changes only one answer of a path at a time.
  bool is_seeking_a_computer_ = false;
  int questions_ = 0;
  int questions_without_a_game_ = 0;
  Seconds last_found_{0};
  bool has_given_up_ = false;
};

}  // namespace

std::vector<Ending> explore(Console& console, const Hints& hints) {
  return ConsoleExplorer(console, hints).run();
}

}  // namespace noughts::console
