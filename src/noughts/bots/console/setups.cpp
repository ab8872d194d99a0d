#include "noughts/bots/console/setups.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/analysis/summary.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/program/prose.hpp"
#include "noughts/game/message_parts.hpp"

namespace noughts::console {
namespace {

Error why_unlearnt(const Ending& ending, const Hints& hints) {
  const std::string place = ending.dialogue.answers.empty()
                                ? "at its first question"
                                : "after typing: " + keys_in_words(ending.dialogue.answers);
  const std::string said = text_of(ending.screen.lines);
  if (!ending.screen.waits()) {
    return {.message = fmt::format("it {}{}, {}", ending.screen.stop_reason,
                                   error_named_in(ending.screen.lines), place),
            .said = said};
  }
  const bool is_in_game =
      may_hold_a_board(ending.screen.lines) || speaks_of_cells(ending.screen.lines);
  if (is_in_game && hints.keys) {
    return {.message =
                fmt::format("no board or move could be read {}, when the keys were typed", place),
            .said = said};
  }
  return {.message = fmt::format("its dialogue could not be learnt, {}", place),
          .remedy = is_in_game && !is_a_menu(ending.screen) ? Error::Remedy::dialogue
                                                            : Error::Remedy::answers,
          .said = said};
}

// Whether a crash in the menus counts against the program. It does if it follows a choice of level
// or of side, or if every path crashes. Otherwise it may belong to another mode, such as a game for
// two people or a table of scores, which we do not judge.
bool is_a_setup_of_the_game(const Ending& ending, const std::vector<Ending>& all) {
  const bool is_alone = std::ranges::all_of(
      all, [](const Ending& each) { return each.kind == Ending::Kind::broken; });
  if (ending.answers.empty()) return true;
  const MenuAnswer& last = ending.answers.back();
  const bool has_two_player_sibling = std::ranges::any_of(all, [&](const Ending& other) {
    return other.kind == Ending::Kind::two_players &&
           other.answers.size() == ending.answers.size() &&
           std::equal(ending.dialogue.answers.begin(), ending.dialogue.answers.end() - 1,
                      other.dialogue.answers.begin());
  });
  return is_alone || (last.chooses_the_side && !has_two_player_sibling) ||
         std::ranges::any_of(ending.answers, &MenuAnswer::chooses_the_opponent);
}

Error why_no_computer(const std::vector<ProgramSetup>& unlearnt, const std::vector<Ending>& endings,
                      const Screen& first, const Hints& hints) {
  const auto two_players = std::ranges::find(endings, Ending::Kind::two_players, &Ending::kind);
  if (unlearnt.empty() && two_players != endings.end()) {
    return {.message = {},
            .remedy = Error::Remedy::answers,
            .said = text_of(two_players->screen.lines)};
  }
  // The longest path came nearest to a game, so its reason is the most useful.
  const auto furthest = std::ranges::max_element(
      unlearnt, {}, [](const ProgramSetup& setup) { return setup.answers.size(); });
  if (furthest != unlearnt.end() && furthest->reason) return furthest->reason.value_or(Error{});
  return why_unlearnt({.answers = {}, .dialogue = {}, .screen = first}, hints);
}

}  // namespace

Fault fault_at_start(const Screen& screen, bool is_surely_a_game) {
  const std::string text = text_of(screen.lines);
  if (!screen.cause.empty()) throw Failure({.message = screen.cause, .said = text});
  if (screen.state == Screen::State::unsupported) {
    throw Failure({.message = "it needs something that is not here" + error_named_in(screen.lines),
                   .said = text});
  }
  const bool has_a_syntax_error = has(text, "SyntaxError") || has(text, "IndentationError") ||
                                  has(text, "TabError") || has(text, "syntax error");
  if (!has_a_syntax_error && !is_surely_a_game && !screen.was_killed) {
    throw Failure({.message = fmt::format("before it asked for anything, it {}{}",
                                          screen.stop_reason, error_named_in(screen.lines)),
                   .said = text});
  }
  return at_phase(
      Fault::Phase::start,
      {.kind = screen.state == Screen::State::hung ? Fault::Kind::timeout : Fault::Kind::crash,
       .message = screen.stop_reason + error_named_in(screen.lines),
       .said = text});
}

void add_setups(WholeProgram& program, const std::vector<Ending>& endings, const Screen& first,
                const Hints& hints, std::string_view source, const DriverForDialogue& driver_for) {
  for (const Ending& ending : endings) {
    if (ending.kind == Ending::Kind::two_players) {
      program.add_two_player_game(ending.answers, driver_for(ending.dialogue));
    } else if (ending.kind == Ending::Kind::unlearnt ||
               (ending.kind == Ending::Kind::broken && !is_a_setup_of_the_game(ending, endings))) {
      program.add_unlearnt(ending.answers, why_unlearnt(ending, hints));
    } else {
      program.add_game(ending.answers, ending.dialogue.has_opened, driver_for(ending.dialogue));
      program.setups.back().answers_of_first_game = ending.answers_of_first_game;
    }
  }
  if (program.has_a_computer()) return;
  program.lacks_a_computer(why_no_computer(program.setups, endings, first, hints),
                           program.setups.empty(), source);
}

}  // namespace noughts::console
