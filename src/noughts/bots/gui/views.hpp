#pragma once

#include <map>

#include "noughts/bots/gui/calibration.hpp"

namespace noughts::gui {

/// Where some steps lead.
struct View {
  EventLog reel;
  std::string state = {};
  std::vector<Board> boards = {};
  /// Hidden ones too.
  std::vector<Control> controls = {};
  std::optional<Trial> trial = {};

  /// The first that no step has answered.
  [[nodiscard]] const Dialog* open_dialog() const;
  [[nodiscard]] bool shows(const Control& control) const;
};

/// Each is looked at once, in a run of its own.
class Views {
 public:
  /// `cells` is the user's selector, if any.
  Views(GuiSession& stage, std::string cells, std::uint64_t seed)
      : stage_(stage), cells_(std::move(cells)), seed_(seed) {}

  const View& after(const Steps& steps) { return find(steps); }
  const Trial& trial_after(const Steps& steps);

  /// What a button that steps through settings shows after each press, from none, until that comes
  /// again. Empty for any other control.
  Texts settings_of(const Steps& steps, Control button);

  [[nodiscard]] const std::map<std::string, View>& all() const { return views_; }

 private:
  View& find(const Steps& steps);

  GuiSession& stage_;
  std::string cells_;
  std::uint64_t seed_;
  std::map<std::string, View> views_;
};

}  // namespace noughts::gui
