#include "noughts/bots/console/dialogue/second_games.hpp"

#include <algorithm>

#include "noughts/analysis/summary.hpp"
#include "noughts/bots/console/dialogue/menu.hpp"
#include "noughts/bots/console/dialogue/prose.hpp"

namespace noughts::console {
namespace {

// Its moves in a game in which we take the lowest free cell from `first` on. Nothing unless that
// is a proper game.
std::optional<std::vector<Cell>> sample_game(const Dialogue& dialogue, Console& console,
                                             Cell first) {
  Sitting game(dialogue, console);
  std::vector<Cell> replies;
  for (Turn turn = game.begin(); turn.course == Turn::Course::normal && !turn.plays_on;
       turn = game.play(first)) {
    replies.push_back(turn.reply.value_or(-1));
    if (game.is_over()) return replies;
    while (!contains(game.free_cells(), first)) first = (first + 1) % 9;
  }
  return std::nullopt;
}

// The dialogue whose answers are a whole first game, and the way to the next.
std::optional<Dialogue> after_a_game(Dialogue dialogue, Console& console) {
  const auto asks_for_a_move = [&] {
    return dialogue.move_prompts.contains(shape_of(prompt_of(console.transcript().last())));
  };
  for (int questions = 0;
       questions < 2 && console.transcript().last().waits() && !asks_for_a_move(); ++questions) {
    const std::vector offers = offers_in(console.transcript().last());
    console.type(offers.empty() ? "" : offers.front().answer, Patience::brief);
  }
  const Transcript& run = console.transcript();
  if (!run.last().waits() || !asks_for_a_move()) return std::nullopt;
  dialogue.answers = run.keys;
  dialogue.questions.clear();
  for (std::size_t at = 0; at < run.keys.size(); ++at)
    dialogue.questions.push_back(shape_of(prompt_of(run.screens[at])));
  return dialogue;
}

std::optional<Ending> second_game_of(const Ending& first, Console& console) {
  // A flag that is not reset shows at once, so a few games will do.
  constexpr std::array<Cell, 3> starts{1, 4, 8};
  const std::optional usual = sample_game(first.dialogue, console, 0);
  std::optional second = usual ? after_a_game(first.dialogue, console) : std::nullopt;
  if (!second || !usual) return std::nullopt;
  const std::optional again = sample_game(*second, console, 0);
  if (!again) return std::nullopt;
  const auto differs = [&, &later = *second](Cell start) {
    return sample_game(later, console, start) != sample_game(first.dialogue, console, start);
  };
  if (again == usual && (usual->front() >= 0 || std::ranges::none_of(starts, differs)))
    return std::nullopt;
  second->has_opened = again->front() >= 0;
  const Keys game(second->answers.begin() + std::ssize(first.dialogue.answers),
                  second->answers.end());
  Ending ending{first.kind, first.answers, *second, first.screen};
  ending.answers.push_back({.words = {"A first game", keys_in_words(game), "a game before"},
                            .is_of_the_same_level = true});
  return ending;
}

}  // namespace

std::vector<Ending> second_games(Console& console, const std::vector<Ending>& endings) {
  std::vector<Ending> found;
  for (const Ending& first : endings) {
    if (first.kind != Ending::Kind::computer) continue;
    if (const std::optional second = second_game_of(first, console)) found.push_back(*second);
  }
  return found;
}

}  // namespace noughts::console
