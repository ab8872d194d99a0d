#pragma once

#include <map>

#include "noughts/bots/gui/calibration.hpp"

namespace noughts::gui {

/// What a program shows after some steps from its start.
struct MenuState {
  EventLog events;
  /// Changes whenever the appearance of any element does. See Scene::fingerprint.
  std::string fingerprint = {};
  std::vector<Board> boards = {};
  /// Includes hidden controls, but not the cells of the boards.
  std::vector<GuiControl> controls = {};
  /// Set once the boards have been tried.
  std::optional<BoardProbe> probe = {};

  /// The first dialog that none of the steps answered, or null.
  [[nodiscard]] const Dialog* open_dialog() const;
  /// Whether the control is still here, and has not become hidden.
  [[nodiscard]] bool shows(const GuiControl& control) const;
};

/// A cache of states. Reaching a state costs a new run of the program, so each is visited once.
class MenuStates {
 public:
  /// `selector` is the user's CSS selector for the cells, or empty.
  MenuStates(GuiSession& session, std::string selector, std::uint64_t seed)
      : session_(session), selector_(std::move(selector)), seed_(seed) {}

  const MenuState& after(const Steps& steps) { return find(steps); }
  const BoardProbe& probe_after(const Steps& steps);

  /// For a button that steps through settings: the line of text that is shown after no press, one
  /// press, and so on, until a line comes again. An example is `Level: easy`, `Level: hard`. The
  /// result is empty for any other control.
  Texts settings_of(const Steps& steps, GuiControl button);

  [[nodiscard]] const std::map<std::string, MenuState>& all() const { return states_; }

 private:
  MenuState& find(const Steps& steps);

  GuiSession& session_;
  std::string selector_;
  std::uint64_t seed_;
  std::map<std::string, MenuState> states_;
};

}  // namespace noughts::gui
