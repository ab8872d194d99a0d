#include "noughts/bots/console/second_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "noughts/analysis/summary.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/console/menu_screen.hpp"
#include "noughts/bots/console/next_game.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {
namespace {

// The program's moves, with -1 for a turn without one, in a game in which we always take the next
// free cell from `first` on. Returns nothing unless the game comes to a proper end.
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

bool play_again(const Ending& wanted, Console& console) {
  return go_to_next_game(wanted.dialogue, console, 0) == NextGame::reached;
}

// The dialogue of `setup`, with everything typed in `run` as its answers, so that it leads to the
// game that is about to start.
Dialogue continuing(const Ending& setup, const Transcript& run) {
  Dialogue dialogue = setup.dialogue;
  dialogue.answers = run.keys;
  dialogue.questions.clear();
  dialogue.menus.clear();
  for (std::size_t at = 0; at < run.keys.size(); ++at)
    dialogue.questions.push_back(shape_of(prompt_of(run.screens[at].lines)));
  return dialogue;
}

// A setup that differs from `setup` only in the marks or in who starts, or else `setup` itself.
const Ending& other_side(const Ending& setup, const std::vector<Ending>& all) {
  const auto found = std::ranges::find_if(all, [&](const Ending& other) {
    if (other.kind != setup.kind || other.answers.size() != setup.answers.size()) return false;
    int changes = 0;
    bool chooses_the_side = other.dialogue.has_opened != setup.dialogue.has_opened;
    auto others = other.answers.begin();
    for (const auto& answer : setup.answers) {
      if ((others++)->words.typed == answer.words.typed) continue;
      ++changes;
      chooses_the_side = chooses_the_side || answer.chooses_the_side;
    }
    return changes == 1 && chooses_the_side;
  });
  return found == all.end() ? setup : *found;
}

class GameSeries {
 public:
  explicit GameSeries(Console& console) : console_(console) {}

  // Plays the two setups alternately in one run, and returns the first game that goes otherwise
  // than it does in a new run.
  std::optional<Ending> first_change(Ending& first, const Ending& second) {
    std::array<const Ending*, 2> setups{&first, &second};
    // Our first move in each game. A flag that is not reset, or a wrong cache, shows within a few
    // games.
    constexpr std::array<Cell, 8> starts{0, 0, 1, 1, 4, 4, 8, 8};
    if (!sample_game(setups[0]->dialogue, console_, 0) || !play_again(*setups[1], console_))
      return std::nullopt;
    if (!has_asked_again(*setups[0], *setups[1])) setups[1] = setups[0];
    // Fill the cache of `usual` now. Each of its games needs a new run, which would end the series.
    for (std::size_t game = 0; game < starts.size(); ++game) usual(*setups[game % 2], starts[game]);
    if (!sample_game(setups[0]->dialogue, console_, starts[0])) return std::nullopt;
    for (std::size_t game = 1; game < starts.size(); ++game) {
      const Ending& setup = *setups[game % 2];
      if (!play_again(setup, console_)) break;
      Dialogue later = continuing(setup, console_.transcript());
      const std::optional replies = sample_game(later, console_, starts[game]);
      first.dialogue.series_draws = console_.draws();
      const Screen& last = console_.transcript().last();
      if (!replies && (!last.has_failed() || chokes_on_input(last))) break;
      if (replies == usual(setup, starts[game])) continue;
      if (replies) later.has_opened = replies->front() >= 0;
      Ending ending{setup.kind, setup.answers, later, setup.screen, setup.answers.size()};
      const Keys games(later.answers.begin() + std::ssize(setups[0]->answers), later.answers.end());
      ending.answers.push_back(
          {.words = {game == 1 ? "A first game" : "Earlier games", keys_in_words(games),
                     game == 1 ? "a game before" : fmt::format("{} games before", game)},
           .keeps_the_level = true});
      return ending;
    }
    return std::nullopt;
  }

 private:
  // Whether the question that the two setups answer differently was asked again after the first
  // game. If not, the sides cannot be changed within a run.
  [[nodiscard]] bool has_asked_again(const Ending& first, const Ending& second) const {
    const auto difference =
        std::ranges::mismatch(first.dialogue.answers, second.dialogue.answers).in1;
    if (difference == first.dialogue.answers.end()) return false;
    const std::string& words =
        first.answers[difference - first.dialogue.answers.begin()].words.question;
    return std::ranges::any_of(
        std::span(console_.transcript().screens).subspan(first.answers.size()),
        [&](const Screen& screen) { return MenuScreen(screen).words() == words; });
  }

  const std::optional<std::vector<Cell>>& usual(const Ending& setup, Cell start) {
    const std::pair key(&setup, start);
    if (!usual_.contains(key)) usual_[key] = sample_game(setup.dialogue, console_, start);
    return usual_[key];
  }

  Console& console_;
  // By setup and our first move, the program's moves when that game is the first of its run.
  std::map<std::pair<const Ending*, Cell>, std::optional<std::vector<Cell>>> usual_;
};

}  // namespace

std::vector<Ending> second_games(Console& console, std::vector<Ending>& endings) {
  std::vector<Ending> found;
  GameSeries series(console);
  for (Ending& first : endings) {
    if (first.kind != Ending::Kind::computer) continue;
    if (const std::optional later = series.first_change(first, other_side(first, endings)))
      found.push_back(*later);
  }
  return found;
}

}  // namespace noughts::console
