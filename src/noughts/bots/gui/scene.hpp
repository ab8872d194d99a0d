#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "noughts/game/fault.hpp"

/// Programs that are seen and clicked: pages and windows.
namespace noughts::gui {

using Texts = std::vector<std::string>;

struct Box {
  double x = 0;
  double y = 0;
  double width = 1;
  double height = 1;

  [[nodiscard]] double middle_x() const { return x + (width / 2); }
  [[nodiscard]] double middle_y() const { return y + (height / 2); }
  /// `part` is in fractions of this.
  [[nodiscard]] Box part(const Box& part) const {
    return {x + (part.x * width), y + (part.y * height), part.width * width, part.height * height};
  }
};

/// An element, a widget, or an item on a canvas.
struct Thing {
  /// It names the same in every run.
  std::string id;
  std::string kind;
  Box box;
  std::string text = {};
  /// Whether a whole board could be drawn on it.
  bool is_surface = false;
  /// Of a surface that has no parts: red, green and blue, shrunk to a square.
  std::string pixels = {};
};

/// One thing that can be done, besides clicking a cell.
struct Control {
  enum class Kind : std::uint8_t {
    button,
    /// Words that may be a button.
    text,
    /// One of a list, of which one is always chosen.
    option,
    toggle,
    field,
    /// To a dialog.
    answer
  };

  Kind kind = Kind::button;
  std::string id = {};
  /// What it is set to. Empty for a plain click.
  std::string value = {};
  std::string label = {};
  /// Its list, or what holds it.
  std::string group = {};
  std::string question = {};
  /// What its author calls it.
  std::string name = {};
  Box box = {};
  bool is_on = false;
  /// Or covered.
  bool is_hidden = false;
  /// As a step: how often it is used.
  int presses = 1;
};

struct Scene {
  std::vector<Thing> things = {};
  /// Sets of nine like things, wherever they lie.
  std::vector<Texts> nines = {};
  std::vector<Control> controls = {};
  /// It differs if anything looks otherwise.
  std::string state = {};
};

/// Where nine cells may be, row by row.
struct Board {
  struct Spot {
    std::string id;
    /// In fractions of that thing.
    Box part = {};
    /// In the scene where it was found.
    Box box = {};
  };

  std::array<Spot, 9> spots = {};
  /// Whether its cells are known as things, and not by where they lie.
  bool is_loose = false;
};

/// All that can be said of a cell's appearance, such as its text, classes and patches of ink.
using CellFeatures = std::set<std::string>;
using Looks = std::array<CellFeatures, 9>;

struct Dialog {
  enum class Kind : std::uint8_t { alert, confirm, prompt };

  Kind kind = Kind::alert;
  std::string text = {};
  /// What it got, unless it was answered from the run's list.
  std::string usual = {};
  bool was_answered = false;
};

/// A use of chance or of the clock.
struct Draw {
  /// As named in bots/draws.hpp.
  std::string source;
  /// The board at that moment, if it could be seen.
  std::optional<Looks> looks = {};
};

/// What happened over some time.
struct EventLog {
  /// The board after each change. Nothing while it is not there.
  std::vector<std::optional<Looks>> frames = {};
  std::vector<Dialog> dialogs = {};
  /// Those that were not caught.
  Texts errors = {};
  /// All that were shown meanwhile, and those that are shown now.
  std::set<std::string> passing_words = {};
  Texts words = {};
  /// It hung or died, and the run is over.
  std::optional<Fault> fault = {};
  /// In its own time, in milliseconds.
  double waited = 0;
  /// The documents that it has gone through.
  std::set<double> pages = {};
  /// A control that was to be used is not there.
  bool lacks_a_control = false;
};

}  // namespace noughts::gui
