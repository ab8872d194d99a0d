#include "noughts/bots/gui/menu_states.hpp"

#include <algorithm>

#include "noughts/bots/gui/boards.hpp"

namespace noughts::gui {
namespace {

constexpr int most_presses = 9;

// The line that `words` has and `others` lacks, if there is exactly one. Otherwise it is empty.
std::string only_line_of(const Texts& words, const Texts& others) {
  Texts own = words;
  for (const std::string& line : others) {
    if (const auto same = std::ranges::find(own, line); same != own.end()) own.erase(same);
  }
  return own.size() == 1 ? own.front() : "";
}

}  // namespace

const Dialog* MenuState::open_dialog() const {
  const auto found = std::ranges::find(events.dialogs, false, &Dialog::was_answered);
  return found == events.dialogs.end() ? nullptr : &*found;
}

bool MenuState::shows(const GuiControl& control) const {
  return std::ranges::any_of(controls, [&](const GuiControl& own) {
    return own.id == control.id && (control.is_hidden || !own.is_hidden);
  });
}

MenuState& MenuStates::find(const Steps& steps) {
  std::string key;
  for (const GuiControl& step : steps) {
    for (int press = 0; press < step.presses; ++press) key += step.id + '\n' + step.value + '\n';
  }
  if (const auto known = states_.find(key); known != states_.end()) return known->second;
  session_.open(seed_, steps);
  const Scene scene = session_.read_scene(selector_);
  MenuState seen{session_.events(), scene.fingerprint,
                 boards_in(scene, {!selector_.empty(), session_.agent().lacks_styles()})};
  seen.controls = controls_beside(scene, seen.boards);
  return states_[key] = std::move(seen);
}

const BoardProbe& MenuStates::probe_after(const Steps& steps) {
  MenuState& state = find(steps);
  if (!state.probe) state.probe = probe_boards(session_, steps, state.boards, seed_);
  return *state.probe;
}

Texts MenuStates::settings_of(const Steps& steps, GuiControl button) {
  Texts settings;
  const MenuState* before = &after(steps);
  for (button.presses = 1; button.presses <= most_presses && before->shows(button);
       ++button.presses) {
    Steps pressed = steps;
    pressed.push_back(button);
    const MenuState& now = after(pressed);
    const std::string setting = only_line_of(now.events.words, before->events.words);
    const std::string last = only_line_of(before->events.words, now.events.words);
    if (setting.empty() || last.empty() || std::ranges::count(settings, setting) > 0) break;
    if (settings.empty()) settings.push_back(last);
    settings.push_back(setting);
    before = &now;
  }
  return settings;
}

}  // namespace noughts::gui
