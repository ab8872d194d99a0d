#include "noughts/bots/console/second_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "noughts/analysis/summary.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/console/question.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {
namespace {

// Its moves in a game in which we take the lowest free cell from `first` on. Nothing unless that
// is a proper game.
std::optional<std::vector<Cell>> sample_game(const Dialogue& dialogue, Console& console,
                                             Cell first) {
  ConsoleSession game(dialogue, console);
  std::vector<Cell> replies;
  for (Turn turn = game.begin(); turn.kind == Turn::Kind::normal && !turn.plays_on;
       turn = game.play(first)) {
    replies.push_back(turn.reply.value_or(-1));
    if (game.is_over()) return replies;
    while (!contains(game.free_cells(), first)) first = (first + 1) % 9;
  }
  return std::nullopt;
}

// Goes from the end of a game to the next, giving the answers of `wanted` to any of its questions
// that come again. Returns whether a game follows.
bool play_again(const Ending& wanted, Console& console) {
  constexpr std::size_t most_new_questions = 2;
  const std::vector<ProgramSetup::Answer>& answers = wanted.answers;
  auto next = answers.begin();
  for (std::size_t new_questions = 0; console.transcript().last().waits();) {
    const Question question(console.transcript().last());
    const auto known = std::find_if(next, answers.end(), [&](const ProgramSetup::Answer& answer) {
      return answer.words.question == question.words();
    });
    if (known != answers.end()) {
      console.type(known->words.typed);
      next = known + 1;
    } else if (wanted.dialogue.move_prompts.contains(shape_of(prompt_of(question.screen.lines)))) {
      return true;
    } else if (new_questions++ < most_new_questions) {
      console.type(question.offers.empty() ? "" : question.offers.front().answer, Patience::brief);
    } else {
      break;
    }
  }
  return false;
}

// The dialogue of `setup` for the game that the present run has come to.
Dialogue continuing(const Ending& setup, const Transcript& run) {
  Dialogue dialogue = setup.dialogue;
  dialogue.answers = run.keys;
  dialogue.questions.clear();
  for (std::size_t at = 0; at < run.keys.size(); ++at)
    dialogue.questions.push_back(shape_of(prompt_of(run.screens[at].lines)));
  return dialogue;
}

// One that differs only in the marks, or in who starts. Or else the same.
const Ending& other_seat(const Ending& setup, const std::vector<Ending>& all) {
  const auto found = std::ranges::find_if(all, [&](const Ending& other) {
    if (other.kind != setup.kind || other.answers.size() != setup.answers.size()) return false;
    int changes = 0;
    bool is_of_seating = other.dialogue.has_opened != setup.dialogue.has_opened;
    auto others = other.answers.begin();
    for (const auto& answer : setup.answers) {
      if ((others++)->words.typed == answer.words.typed) continue;
      ++changes;
      is_of_seating = is_of_seating || answer.is_of_seating;
    }
    return changes == 1 && is_of_seating;
  });
  return found == all.end() ? setup : *found;
}

class Series {
 public:
  explicit Series(Console& console) : console_(console) {}

  // The two setups take turns.
  std::optional<Ending> first_change(Ending& first, const Ending& second) {
    std::array<const Ending*, 2> seats{&first, &second};
    // A flag that is not reset, or a cache that is wrong, shows soon.
    constexpr std::array<Cell, 8> starts{0, 0, 1, 1, 4, 4, 8, 8};
    if (!sample_game(seats[0]->dialogue, console_, 0) || !play_again(*seats[1], console_))
      return std::nullopt;
    if (!has_asked_again(*seats[0], *seats[1])) seats[1] = seats[0];
    for (std::size_t game = 0; game < starts.size(); ++game) usual(*seats[game % 2], starts[game]);
    if (!sample_game(seats[0]->dialogue, console_, starts[0])) return std::nullopt;
    for (std::size_t game = 1; game < starts.size(); ++game) {
      const Ending& setup = *seats[game % 2];
      if (!play_again(setup, console_)) break;
      Dialogue later = continuing(setup, console_.transcript());
      const std::optional replies = sample_game(later, console_, starts[game]);
      first.dialogue.series_draws = console_.draws();
      const Screen& last = console_.transcript().last();
      if (!replies && (!last.has_failed() || chokes_on_input(last))) break;
      if (replies == usual(setup, starts[game])) continue;
      if (replies) later.has_opened = replies->front() >= 0;
      Ending ending{setup.kind, setup.answers, later, setup.screen};
      const Keys games(later.answers.begin() + std::ssize(seats[0]->answers), later.answers.end());
      ending.answers.push_back(
          {.words = {game == 1 ? "A first game" : "Earlier games", keys_in_words(games),
                     game == 1 ? "a game before" : fmt::format("{} games before", game)},
           .is_of_the_same_level = true});
      return ending;
    }
    return std::nullopt;
  }

 private:
  // Whether the question at which two setups part has come again since the first one's game.
  [[nodiscard]] bool has_asked_again(const Ending& first, const Ending& second) const {
    const auto parting = std::ranges::mismatch(first.dialogue.answers, second.dialogue.answers).in1;
    if (parting == first.dialogue.answers.end()) return false;
    const std::string& words =
        first.answers[parting - first.dialogue.answers.begin()].words.question;
    return std::ranges::any_of(
        std::span(console_.transcript().screens).subspan(first.answers.size()),
        [&](const Screen& screen) { return Question(screen).words() == words; });
  }

  const std::optional<std::vector<Cell>>& usual(const Ending& setup, Cell start) {
    const std::pair key(&setup, start);
    if (!usual_.contains(key)) usual_[key] = sample_game(setup.dialogue, console_, start);
    return usual_[key];
  }

  Console& console_;
  // Its moves in the first game of a run.
  std::map<std::pair<const Ending*, Cell>, std::optional<std::vector<Cell>>> usual_;
};

}  // namespace

std::vector<Ending> second_games(Console& console, std::vector<Ending>& endings) {
  std::vector<Ending> found;
  Series series(console);
  for (Ending& first : endings) {
    if (first.kind != Ending::Kind::computer) continue;
    if (const std::optional later = series.first_change(first, other_seat(first, endings)))
      found.push_back(*later);
  }
  return found;
}

}  // namespace noughts::console
