#include "noughts/bots/console/learning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "noughts/analysis/summary.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/console/explorer.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/console/second_games.hpp"
#include "noughts/bots/program/prose.hpp"
#include "noughts/game/rng.hpp"
#include "noughts/host/pty/console_driver.hpp"

namespace noughts::console {
namespace {

Fault fault_at_start(const Screen& screen, const Built& built) {
  const std::string text = text_of(screen.lines);
  if (!screen.cause.empty()) throw Failure({.message = screen.cause, .said = text});
  if (screen.state == Screen::State::unsupported) {
    throw Failure({.message = "it needs something that is not here" + error_named_in(screen.lines),
                   .said = text});
  }
  const bool is_ill_written = has(text, "SyntaxError") || has(text, "IndentationError") ||
                              has(text, "TabError") || has(text, "syntax error");
  if (!is_ill_written && !built.is_surely_a_game && !has(screen.ending, "signal")) {
    throw Failure({.message = fmt::format("before it asked for anything, it {}{}", screen.ending,
                                          error_named_in(screen.lines)),
                   .said = text});
  }
  return at_phase(
      Fault::Phase::start,
      {.kind = screen.state == Screen::State::hung ? Fault::Kind::timeout : Fault::Kind::crash,
       .message = screen.ending + error_named_in(screen.lines),
       .said = text});
}

Error why_unlearnt(const Ending& ending, const Hints& hints) {
  const std::string place = ending.dialogue.answers.empty()
                                ? "at its first question"
                                : "after typing: " + keys_in_words(ending.dialogue.answers);
  const std::string said = text_of(ending.screen.lines);
  if (!ending.screen.waits()) {
    return {.message = fmt::format("it {}{}, {}", ending.screen.ending,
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

// A crash is the game's if it follows a choice of level or of seats, and not one of another mode.
bool is_a_setup_of_the_game(const Ending& ending, const std::vector<Ending>& all) {
  const bool is_alone = std::ranges::all_of(
      all, [](const Ending& each) { return each.kind == Ending::Kind::broken; });
  if (ending.answers.empty()) return true;
  const ProgramSetup::Answer& last = ending.answers.back();
  const bool has_two_player_sibling = std::ranges::any_of(all, [&](const Ending& other) {
    return other.kind == Ending::Kind::two_players &&
           other.answers.size() == ending.answers.size() &&
           std::equal(ending.dialogue.answers.begin(), ending.dialogue.answers.end() - 1,
                      other.dialogue.answers.begin());
  });
  return is_alone || (last.is_of_seating && !has_two_player_sibling) ||
         std::ranges::any_of(ending.answers, &ProgramSetup::Answer::chooses_the_opponent);
}

Error why_no_computer(const std::vector<ProgramSetup>& unlearnt, const std::vector<Ending>& endings,
                      const Screen& first, const Hints& hints) {
  const auto two_players = std::ranges::find(endings, Ending::Kind::two_players, &Ending::kind);
  if (unlearnt.empty() && two_players != endings.end()) {
    return {.message = "it is a game for two players, and no computer player was found",
            .remedy = Error::Remedy::answers,
            .said = text_of(two_players->screen.lines)};
  }
  // The furthest that it got tells most.
  const auto furthest = std::ranges::max_element(
      unlearnt, {}, [](const ProgramSetup& setup) { return setup.answers.size(); });
  if (furthest != unlearnt.end() && furthest->reason) return furthest->reason.value_or(Error{});
  return why_unlearnt({.answers = {}, .dialogue = {}, .screen = first}, hints);
}

bool goes_alike_by_any_seed(Terminal& terminal, const Keys& keys) {
  std::set<Lines> runs;
  for (std::uint64_t seed = 1; seed <= 6 && runs.size() < 2; ++seed) {
    terminal.reset({.seed = Rng(seed).next(), .may_restart = true});
    terminal.go_to(keys, Patience::brief);
    if (terminal.draws().use() == RngUse::none) return true;
    Lines drawn = terminal.transcript().lines_from(0);
    std::erase_if(drawn, is_prose);
    runs.insert(drawn);
  }
  return runs.size() == 1;
}

}  // namespace

std::optional<WholeProgram> learn_program(const Built& built, const Hints& hints,
                                          const TimeBudget& budget, std::uint64_t seed) {
  WholeProgram program{.budget = budget};
  Terminal terminal = built.terminal(budget);
  terminal.reset({.seed = seed, .keeps = true, .may_restart = true});
  terminal.go_to({}, Patience::full);
  const Screen first = terminal.transcript().last();
  if (first.state == Screen::State::unsupported && !built.recipe.second_command.empty()) {
    Built second = built;
    second.recipe.command = std::exchange(second.recipe.second_command, {});
    const auto found = attempt([&] { return learn_program(second, hints, budget, seed); });
    if (std::optional other = found.value_or(std::nullopt); other && !other->broken) {
      other->assumptions.push_back(built.recipe.assumption);
      return other;
    }
    if (!found && !found.error().message.starts_with("it needs")) throw Failure(found.error());
  }
  if (first.state == Screen::State::ended && first.ending.ends_with(" 0")) return std::nullopt;
  if (!first.waits()) {
    program.broken = fault_at_start(first, built);
    return program;
  }
  std::vector endings = explore(terminal, hints);
  for (const Ending& second : second_games(terminal, endings)) {
    if (goes_alike_by_any_seed(terminal, second.dialogue.answers)) endings.push_back(second);
  }
  program.is_quick = built.is_native && terminal.draws().use() == RngUse::none;
  for (const Ending& ending : endings) {
    if (ending.kind == Ending::Kind::two_players) continue;
    if (ending.kind == Ending::Kind::unlearnt ||
        (ending.kind == Ending::Kind::broken && !is_a_setup_of_the_game(ending, endings))) {
      program.add_unlearnt(ending.answers, why_unlearnt(ending, hints));
      continue;
    }
    program.add_game(ending.answers, ending.dialogue.has_opened,
                     [built, dialogue = ending.dialogue](const TimeBudget& time) {
                       return std::make_unique<ConsoleDriver>(built, time, dialogue);
                     });
  }
  if (program.has_a_computer()) return program;
  throw Failure(why_no_computer(program.setups, endings, first, hints));
}

}  // namespace noughts::console
