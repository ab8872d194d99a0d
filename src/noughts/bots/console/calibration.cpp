#include "noughts/bots/console/calibration.hpp"

#include <algorithm>
#include <ranges>

#include "noughts/base/text.hpp"
#include "noughts/bots/console/first_reply.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {
namespace {

std::size_t times_drawn(std::string_view mark, const Lines& lines, View view) {
  const Grid grid(lines, view);
  std::size_t times = 0;
  for (int row = 0; row < grid.height(); ++row) {
    for (int column = 0; column < grid.width(row); ++column)
      times += grid.at(row, column) == mark ? 1 : 0;
  }
  return times;
}

}  // namespace

std::optional<Calibration::Outcome> Calibration::learn(const Dialogue& start, Effort effort) {
  const Transcript opening = prober_.run_of(start.answers, Patience::full);
  Dialogue dialogue = start;
  dialogue.move_prompts = {shape_of(prompt_of(opening.last().lines))};
  std::vector<RankedForm> forms;
  for (const Dialogue& known : std::views::reverse(std::vector(known_))) {
    if (effort == Effort::known_only &&
        !known.move_prompts.contains(*dialogue.move_prompts.begin()))
      continue;
    if (std::optional outcome = reuse(known, /*start=*/dialogue)) return outcome;
    if (!known.steering) forms = {{known.keys, true, true}};
  }
  if (hints_.keys) {
    forms = {{*hints_.keys, true, true}};
  } else if (effort != Effort::known_only) {
    std::ranges::copy(key_forms_for(opening.lines_from(0)), std::back_inserter(forms));
  }
  if (effort != Effort::all_keys)
    std::erase_if(forms, [](const auto& form) { return !form.is_likely; });
  for (const RankedForm& form : forms) {
    if (std::optional outcome = learn_by_boards(dialogue, form.keys)) return outcome;
    // Each further trial would cost the whole wait, and no form of keys is known to make one spin.
    const auto hangs = [&](Cell cell) {
      return prober_.screen_after(dialogue, form.keys[cell]).is_silent;
    };
    if (patience_for(form.keys[0]) == Patience::full && hangs(5) && hangs(7)) {
      dialogue.keys = form.keys;
      return Outcome{dialogue};
    }
  }
  return learn_by_other_means(start, dialogue, opening, forms, effort);
}

// Once no form of keys has shown a board.
std::optional<Calibration::Outcome> Calibration::learn_by_other_means(
    const Dialogue& start, Dialogue& dialogue, const Transcript& opening,
    const std::vector<RankedForm>& forms, Effort effort) {
  if (effort != Effort::known_only && opening.last().takes_single_keys &&
      may_hold_a_board(opening.last().lines)) {
    if (std::optional outcome = learn_by_steering(dialogue)) return outcome;
  }
  for (const RankedForm& form : forms) {
    if (effort != Effort::all_keys) break;
    if (std::optional outcome = learn_by_words(dialogue, form.keys)) return outcome;
  }
  if (!speaks_of_cells(opening.last().lines) && !may_hold_a_board(opening.lines_from(0)))
    return std::nullopt;
  const std::optional broken = dialogue_if_broken(prober_, dialogue, forms);
  if (!broken) return std::nullopt;
  // It is blamed only once every other way of playing it has failed.
  return effort != Effort::all_keys ? learn(start, Effort::all_keys) : Outcome{broken};
}

std::optional<Calibration::Outcome> Calibration::reuse(const Dialogue& known,
                                                       const Dialogue& start) {
  Dialogue dialogue = known;
  dialogue.answers = start.answers;
  dialogue.questions = start.questions;
  dialogue.move_prompts.insert(start.move_prompts.begin(), start.move_prompts.end());
  if (trial(dialogue, probing_order[0], dialogue.announcer || dialogue.steering ? 5 : 2) ==
      Trial::sound)
    return Outcome{dialogue};
  return dialogue.layout && is_for_two(dialogue) ? std::optional(Outcome{}) : std::nullopt;
}

std::optional<Calibration::Outcome> Calibration::learn_by_boards(Dialogue dialogue,
                                                                 const KeyForm& form) {
  std::array<Probe, 9> probes;
  std::set<Lines> different;
  int tried = 0;
  for (const Cell key : probing_order) {
    probes[key] = prober_.probe(dialogue, {form[key]}).value_or(Probe{});
    if (may_hold_a_board(probes[key].after)) different.insert(probes[key].after);
    // The program's opening may be in the way of one key in each run.
    const auto misses = ++tried - std::ssize(different);
    if (misses > 3 || (tried == 2 && misses == 2) || (tried == 3 && misses == 2))
      return std::nullopt;
  }
  const std::optional fit = fit_layout(probes, hints_.marks);
  if (!fit) return std::nullopt;
  std::array<Probe, 9> by_cell;
  for (Cell key = 0; key < 9; ++key) {
    dialogue.keys[fit->cells[key]] = form[key];
    by_cell[fit->cells[key]] = probes[key];
  }
  dialogue.layout = fit->layout;
  dialogue.ends_with_legend = std::ranges::any_of(probes, [&](const Probe& each) {
    const std::vector boards = fit->layout.boards_in(each.after);
    return boards.size() > 1 && boards.back() == Drawing{};
  });
  if (!hints_.keys && !dialogue.steering && is_larger(dialogue, form)) return std::nullopt;
  return complete(dialogue, by_cell);
}

std::optional<Calibration::Outcome> Calibration::learn_by_steering(Dialogue dialogue) {
  using enum Steering::Rest;
  for (Steering steering : Steering::usual()) {
    for (const Steering::Rest rest : {on_our_move, at_its_start, on_its_move}) {
      steering.rest = rest;
      dialogue.steering = steering;
      if (std::optional outcome = learn_by_boards(dialogue, steering.first_moves())) return outcome;
    }
  }
  return std::nullopt;
}

// A corner of a larger board looks like a whole one, until a key beyond it is drawn outside it.
bool Calibration::is_larger(Dialogue dialogue, const KeyForm& form) {
  const Layout layout = dialogue.layout.value_or(Layout{});
  const auto drawn = [&](const Lines& lines) {
    return times_drawn(layout.marks[0], lines, layout.view);
  };
  const std::size_t usual =
      drawn(prober_.probe(dialogue, {form[probing_order[0]]}).value_or(Probe{}).after);
  return std::ranges::any_of(keys_beyond(form), [&](const Keys& beyond) {
    Keys keys = dialogue.answers;
    keys.insert(keys.end(), beyond.begin(), beyond.end());
    const Transcript& run = prober_.run_of(keys, Patience::brief);
    const Lines lines = run.lines_from(dialogue.answers.size() + 1);
    const std::vector boards = layout.boards_in(lines);
    return run.last().waits() && usual > 0 && drawn(lines) == usual && !boards.empty() &&
           std::ranges::all_of(boards, [](const Drawing& board) { return board[0] == 0; });
  });
}

std::optional<Calibration::Outcome> Calibration::complete(Dialogue dialogue,
                                                          const std::array<Probe, 9>& by_cell) {
  const auto shows_a_reply = [&](const Probe& each) {
    const std::vector before = dialogue.layout->boards_in(each.before);
    const Cells opening = before.empty() || several(before.back()[1]) ? 0 : before.back()[1];
    return std::ranges::any_of(dialogue.layout->boards_in(each.after),
                               [&](const Drawing& board) { return (board[1] & ~opening) != 0; });
  };
  const bool draws_replies = std::ranges::count_if(by_cell, shows_a_reply) > 4;
  if (!draws_replies && is_for_two(dialogue)) return remember(dialogue, false);
  // A wrong idea of where the cursor rests is often right by luck.
  if (dialogue.steering) {
    const auto is_sound = [&](Cell first) { return trial(dialogue, first, 3) == Trial::sound; };
    return std::ranges::count_if(probing_order, is_sound) >= 8
               ? std::optional(remember(dialogue, true))
               : std::nullopt;
  }
  int faults = 0;
  for (const Cell first : std::span(probing_order).first(3)) {
    const Trial tried = trial(dialogue, first, 2);
    if (tried == Trial::sound) return remember(dialogue, true);
    faults += tried == Trial::faulty ? 1 : 0;
  }
  if (Dialogue pausing = dialogue; add_silent_pauses(pausing)) {
    if (is_for_two(pausing)) return remember(pausing, false);
    if (trial(pausing, probing_order[0], 2) == Trial::sound) return remember(pausing, true);
  }
  if (!draws_replies) {
    if (std::optional outcome = try_announcers(dialogue, by_cell)) return outcome;
    // A board that is only ever drawn before the reply looks like a program that never moves.
    const Lines later =
        prober_.probe(dialogue, {dialogue.keys[5], dialogue.keys[7]}).value_or(Probe{}).after;
    const auto has_its_mark = [](const Drawing& board) { return board[1] != 0; };
    const Layout layout = dialogue.layout.value_or(Layout{});
    if (layout.stranger_in(later) || std::ranges::any_of(layout.boards_in(later), has_its_mark))
      return std::nullopt;
  }
  return faults >= 2 ? std::optional(Outcome{dialogue}) : std::nullopt;
}

// On the way it learns the second mark, if that has not been seen.
bool Calibration::is_for_two(Dialogue& dialogue) {
  return std::ranges::all_of(std::array{std::pair{5, 7}, std::pair{5, 1}}, [&](const auto& cells) {
    const auto [first, second] = cells;
    const bool stays = dialogue.steering && dialogue.steering->rest == Steering::Rest::on_our_move;
    const Keys next =
        stays ? dialogue.steering.value_or(Steering{}).keys(first, second) : dialogue.keys[second];
    const Lines after =
        prober_.probe(dialogue, {dialogue.keys[first], next}).value_or(Probe{}).after;
    Layout& layout = *dialogue.layout;
    if (layout.marks[1].empty()) layout.marks[1] = layout.stranger_in(after).value_or("");
    return std::ranges::any_of(layout.boards_in(after),
                               [&](const Drawing& board) {
                                 return board == Drawing{only(first), only(second)} ||
                                        board == Drawing{only(second), only(first)};
                               }) &&
           std::ranges::none_of(layout.boards_in(after), [](const Drawing& board) {
             return count(board[0] | board[1]) > 2;
           });
  });
}

// Returns whether Enter, at prompts in unknown words or in none, leads back to that for a move.
bool Calibration::add_silent_pauses(Dialogue& dialogue) {
  Keys keys = dialogue.answers;
  keys.insert(keys.end(), dialogue.keys[5].begin(), dialogue.keys[5].end());
  for (int pauses = 0; pauses < 4; ++pauses) {
    const Screen& screen = prober_.run_of(keys, Patience::brief).last();
    const std::string prompt = shape_of(prompt_of(screen.lines));
    if (!screen.waits()) return false;
    if (dialogue.move_prompts.contains(prompt)) return pauses > 0;
    keys.push_back(dialogue.pauses[prompt]);
  }
  return false;
}

std::optional<Calibration::Outcome> Calibration::learn_by_words(Dialogue dialogue,
                                                                const KeyForm& form) {
  std::array<Probe, 9> probes;
  std::set<Lines> different;
  for (const Cell cell : {4, 0, 5, 7, 8, 1, 3, 2, 6}) {
    probes[cell] = prober_.probe(dialogue, {form[cell]}).value_or(Probe{});
    different.insert(probes[cell].after);
    if (cell == 5 && different.size() == 1) return std::nullopt;
  }
  dialogue.keys = form;
  return try_announcers(dialogue, probes);
}

// A misreading shows as a move that is refused, or a game that ends when it should not.
std::optional<Calibration::Outcome> Calibration::try_announcers(
    Dialogue dialogue, const std::array<Probe, 9>& by_cell) {
  for (const Announcer& announcer : announcers_for(by_cell, dialogue.keys)) {
    dialogue.announcer = announcer;
    int unsound = 0;
    for (const Cell first : probing_order) {
      const Trial tried = trial(dialogue, first, 5);
      unsound += static_cast<int>(tried != Trial::sound) + static_cast<int>(tried == Trial::failed);
      if (unsound > 1) break;
    }
    if (unsound <= 1) return remember(dialogue, true);
  }
  return std::nullopt;
}

Calibration::Trial Calibration::trial(Dialogue& dialogue, Cell first, int moves) {
  ConsoleSession game(dialogue, prober_.console());
  Turn turn = game.begin();
  dialogue.has_opened = turn.reply.has_value();
  for (Cell cell = first; moves > 0 && turn.kind == Turn::Kind::normal && !game.is_over();
       --moves) {
    while (!contains(game.free_cells(), cell)) cell = (cell + 2) % 9;
    turn = game.play(cell);
    if (turn.is_inferred && !dialogue.announcer) return Trial::failed;
  }
  if (turn.kind == Turn::Kind::normal) return Trial::sound;
  return turn.kind == Turn::Kind::faulty ? Trial::faulty : Trial::failed;
}

Calibration::Outcome Calibration::remember(const Dialogue& dialogue, bool has_computer) {
  known_.push_back(dialogue);
  return has_computer ? Outcome{dialogue} : Outcome{};
}

}  // namespace noughts::console
