#include "noughts/bots/console/prober.hpp"

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {
namespace {

std::optional<std::string> answer_to_pause(const Screen& screen) {
  if (only_pauses(screen.lines)) return "";
  const std::vector offers = offers_in(screen.lines);
  const bool confirms = offers.size() == 2 && mentions(offers[1].answer, "n no") &&
                        mentions(prompt_of(screen.lines), "sure confirm* correct");
  return confirms ? std::optional(offers[0].answer) : std::nullopt;
}

}  // namespace

Patience patience_for(const Keys& keys) {
  const auto is_plain = [](const std::string& line) { return consists_of(line, "0123456789 "); };
  return std::ranges::all_of(keys, is_plain) ? Patience::full : Patience::brief;
}

const Transcript& Prober::run_of(const Keys& keys, Patience patience) {
  if (!runs_.contains(keys)) {
    console_.go_to(keys, patience);
    runs_[keys] = console_.transcript();
  }
  return runs_[keys];
}

Screen Prober::screen_after(Dialogue dialogue, const Keys& move) {
  return probe(dialogue, {move}).value_or(Probe{}).end;
}

// Where a coin that cannot be pinned gives out the marks, probes must be of the same toss.
void Prober::repeat_until_seated_alike(const Keys& answers, const Keys& keys, Patience patience) {
  const auto seating_in = [&](const Transcript& run) {
    std::string seating;
    if (run.screens.size() <= answers.size()) return seating;
    for (const std::string& line : run.screens[answers.size()].lines) {
      const bool has_words = is_prose(line);
      std::ranges::copy_if(line, std::back_inserter(seating), [&](char symbol) {
        return has_words ? !is_digit(symbol) : symbol == 'X' || symbol == 'O';
      });
    }
    return seating;
  };
  const std::string wanted = seating_in(run_of(answers, Patience::full));
  for (int tries = 0; vain_tosses_ < 2 && seating_in(run_of(keys, patience)) != wanted; ++tries) {
    // It has some other words of chance, such as a greeting.
    if (tries == 8) {
      ++vain_tosses_;
      return;
    }
    runs_.erase(keys);
    console_.go_to({}, Patience::full);
  }
}

std::optional<Probe> Prober::probe(Dialogue& dialogue, const std::vector<Keys>& moves) {
  Keys keys = dialogue.answers;
  std::size_t first_screen = 0;
  for (const Keys& move : moves) {
    first_screen = keys.size() + 1;
    keys.insert(keys.end(), move.begin(), move.end());
    repeat_until_seated_alike(dialogue.answers, keys, patience_for(move));
    for (int pauses = 0; pauses < 3; ++pauses) {
      const Screen& screen = run_of(keys, patience_for(move)).last();
      const std::string prompt = shape_of(prompt_of(screen.lines));
      if (!screen.waits() || dialogue.move_prompts.contains(prompt)) break;
      if (const std::optional answer = answer_to_pause(screen)) dialogue.pauses[prompt] = *answer;
      if (!dialogue.pauses.contains(prompt)) break;
      keys.push_back(dialogue.pauses[prompt]);
    }
  }
  Transcript run = run_of(keys, Patience::full);
  if (run.screens.size() <= first_screen) return std::nullopt;
  Lines after = run.lines_from(first_screen);
  Screen end = run.last();
  run.screens.resize(first_screen);
  return Probe{run.lines_from(0), std::move(after), std::move(end)};
}

}  // namespace noughts::console
