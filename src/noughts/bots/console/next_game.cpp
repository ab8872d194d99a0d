#include "noughts/bots/console/next_game.hpp"

#include <algorithm>

#include "noughts/base/sorting.hpp"
#include "noughts/bots/console/menu_screen.hpp"
#include "noughts/bots/program/menu_words.hpp"

namespace noughts::console {
namespace {

// The answers that may lead to another game, the likeliest first.
Keys answers_for_another_game(const MenuScreen& question) {
  const bool is_of_again = offers_another_game(question.screen);
  if (question.offers.empty()) {
    if (!is_of_again || only_pauses(question.screen.lines)) return {"", "y"};
    return {"y", "Y", "yes", "1", ""};
  }
  std::vector offers = question.offers;
  sort_by(offers, [](const Offer& offer) {
    return std::pair(!mentions(offer.label, menu_words::again), leads_elsewhere(offer.label));
  });
  Keys answers{offers[0].answer};
  if (other_case(answers[0]) != answers[0]) answers.push_back(other_case(answers[0]));
  // The question may be `Quit? (y/n)`, or scores may have been mistaken for offers.
  if (offers.size() > 1 && !is_of_again) answers.push_back(offers[1].answer);
  if (is_numbered(offers[0])) answers.emplace_back(is_of_again ? "y" : "");
  return answers;
}

}  // namespace

NextGame go_to_next_game(const Dialogue& dialogue, Console& console, int way) {
  constexpr std::size_t most_new_questions = 3;
  auto next = dialogue.menus.begin();
  bool has_used_the_way = false;
  bool was_offered = false;
  bool was_asked = false;
  for (std::size_t new_questions = 0; console.transcript().last().waits();) {
    const MenuScreen question(console.transcript().last());
    const auto known = std::find(next, dialogue.menus.end(), question.words());
    if (known != dialogue.menus.end()) {
      console.type(dialogue.answers[known - dialogue.menus.begin()]);
      next = known + 1;
      continue;
    }
    if (asks_for_a_move(dialogue, question.screen) && !offers_another_game(question.screen))
      return way == 0 || has_used_the_way ? NextGame::reached : NextGame::no_such_way;
    if (new_questions++ == most_new_questions) break;
    const Keys answers = answers_for_another_game(question);
    const bool is_a_pause = only_pauses(question.screen.lines) && question.offers.size() < 2;
    const int number = is_a_pause || std::exchange(has_used_the_way, true) ? 0 : way;
    if (number >= std::ssize(answers)) return NextGame::no_such_way;
    const bool is_of_again = offers_another_game(question.screen);
    was_asked = was_asked || is_of_again || question.offers.size() > 1;
    was_offered = was_offered || (is_of_again && !question.offers.empty() && number == 0);
    console.type(answers[number], WaitLimit::brief);
  }
  if (!was_asked || (way > 0 && !has_used_the_way)) return NextGame::no_such_way;
  return was_offered ? NextGame::refused : NextGame::not_reached;
}

}  // namespace noughts::console
