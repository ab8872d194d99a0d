#include "noughts/bots/gui/views.hpp"

#include <algorithm>

#include "noughts/bots/gui/boards.hpp"

namespace noughts::gui {
namespace {

constexpr int most_presses = 9;

// The one line that `words` has and `others` lacks.
std::string only_line_of(const Texts& words, const Texts& others) {
  Texts own = words;
  for (const std::string& line : others) {
    if (const auto same = std::ranges::find(own, line); same != own.end()) own.erase(same);
  }
  return own.size() == 1 ? own.front() : "";
}

}  // namespace

const Dialog* View::open_dialog() const {
  const auto found = std::ranges::find(reel.dialogs, false, &Dialog::was_answered);
  return found == reel.dialogs.end() ? nullptr : &*found;
}

bool View::shows(const Control& control) const {
  return std::ranges::any_of(controls, [&](const Control& own) {
    return own.id == control.id && (control.is_hidden || !own.is_hidden);
  });
}

View& Views::find(const Steps& steps) {
  std::string key;
  for (const Control& step : steps) {
    for (int press = 0; press < step.presses; ++press) key += step.id + '\n' + step.value + '\n';
  }
  if (const auto known = views_.find(key); known != views_.end()) return known->second;
  stage_.open(seed_, steps);
  const Scene scene = stage_.survey(cells_);
  View seen{stage_.reel(), scene.state,
            boards_in(scene, {!cells_.empty(), stage_.agent().lacks_styles()})};
  seen.controls = controls_beside(scene, seen.boards);
  return views_[key] = std::move(seen);
}

const Trial& Views::trial_after(const Steps& steps) {
  View& view = find(steps);
  if (!view.trial) view.trial = try_boards(stage_, steps, view.boards, seed_);
  return *view.trial;
}

Texts Views::settings_of(const Steps& steps, Control button) {
  Texts settings;
  const View* before = &after(steps);
  for (button.presses = 1; button.presses <= most_presses && before->shows(button);
       ++button.presses) {
    Steps pressed = steps;
    pressed.push_back(button);
    const View& now = after(pressed);
    const std::string setting = only_line_of(now.reel.words, before->reel.words);
    const std::string last = only_line_of(before->reel.words, now.reel.words);
    if (setting.empty() || last.empty() || std::ranges::count(settings, setting) > 0) break;
    if (settings.empty()) settings.push_back(last);
    settings.push_back(setting);
    before = &now;
  }
  return settings;
}

}  // namespace noughts::gui
