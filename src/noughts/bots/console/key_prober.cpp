#include "noughts/bots/console/key_prober.hpp"

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {
namespace {

// What to type at a prompt that only pauses, or asks `Are you sure?`. Nothing for any other prompt.
std::optional<std::string> answer_to_pause(const Screen& screen) {
  if (only_pauses(screen.lines)) return "";
  const std::vector offers = offers_in(screen.lines);
  const bool confirms = offers.size() == 2 && mentions(offers[1].answer, "n no") &&
                        mentions(prompt_of(screen.lines), "sure confirm* correct");
  return confirms ? std::optional(offers[0].answer) : std::nullopt;
}

}  // namespace

WaitLimit wait_limit_for(const Keys& keys) {
  const auto is_plain = [](const std::string& line) { return consists_of(line, "0123456789 "); };
  return std::ranges::all_of(keys, is_plain) ? WaitLimit::full : WaitLimit::brief;
}

const Transcript& KeyProber::run_of(const Keys& keys, WaitLimit wait_limit) {
  if (!runs_.contains(keys)) {
    console_.go_to(keys, wait_limit);
    runs_[keys] = console_.transcript();
  }
  return runs_[keys];
}

Screen KeyProber::screen_after(Dialogue dialogue, const Keys& move) {
  return probe(dialogue, {move}).value_or(Probe{}).end;
}

// A program may hand out the marks, or the first move, by randomness that we cannot fix. Probes can
// be compared only if they start alike, so the run of `keys` is repeated until its screen after
// `answers` matches that of the first run.
void KeyProber::repeat_until_same_start(const Keys& answers, const Keys& keys,
                                        WaitLimit wait_limit) {
  const auto start_of = [&](const Transcript& run) {
    std::string start;
    if (run.screens.size() <= answers.size()) return start;
    for (const std::string& line : run.screens[answers.size()].lines) {
      const bool has_words = is_prose(line);
      std::ranges::copy_if(line, std::back_inserter(start), [&](char symbol) {
        return has_words ? !is_digit(symbol) : symbol == 'X' || symbol == 'O';
      });
    }
    return start;
  };
  const std::string wanted = start_of(run_of(answers, WaitLimit::full));
  for (int tries = 0; failed_repeats_ < 2 && start_of(run_of(keys, wait_limit)) != wanted;
       ++tries) {
    // If eight repeats bring no match, something else varies, such as a random greeting. Once that
    // has happened twice, no run is repeated any more.
    if (tries == 8) {
      ++failed_repeats_;
      return;
    }
    runs_.erase(keys);
    console_.go_to({}, WaitLimit::full);
  }
}

std::optional<Probe> KeyProber::probe(Dialogue& dialogue, const std::vector<Keys>& moves) {
  Keys keys = dialogue.answers;
  std::size_t first_screen = 0;
  for (const Keys& move : moves) {
    first_screen = keys.size() + 1;
    keys.insert(keys.end(), move.begin(), move.end());
    repeat_until_same_start(dialogue.answers, keys, wait_limit_for(move));
    for (int pauses = 0; pauses < 3; ++pauses) {
      const Screen& screen = run_of(keys, wait_limit_for(move)).last();
      const std::string prompt = shape_of(prompt_of(screen.lines));
      if (!screen.waits() || dialogue.move_prompts.contains(prompt)) break;
      if (const std::optional answer = answer_to_pause(screen)) dialogue.pauses[prompt] = *answer;
      if (!dialogue.pauses.contains(prompt)) break;
      keys.push_back(dialogue.pauses[prompt]);
    }
  }
  Transcript run = run_of(keys, WaitLimit::full);
  if (run.screens.size() <= first_screen) return std::nullopt;
  ScreenLines after = run.lines_from(first_screen);
  Screen end = run.last();
  run.screens.resize(first_screen);
  return Probe{run.lines_from(0), std::move(after), std::move(end)};
}

}  // namespace noughts::console
