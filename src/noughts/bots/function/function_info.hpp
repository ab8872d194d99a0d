#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/bots/function/evidence.hpp"
#include "noughts/bots/function/loader.hpp"

namespace noughts {

/// A board that the bot's own code holds or makes, which shows what its boards look like.
struct SampleBoard {
  /// The variable that holds it. Empty if it came from a call of `initial_state`.
  std::string variable;
  Call::Shape shape;
  Symbol free;
};

/// All that is known of a function before it is asked for a move.
struct FunctionInfo {
  /// Reads the function's source and looks at its variables. The file must be loaded.
  FunctionInfo(const Source& source, Loader& loader, const BotOptions& options);

  /// The loader's reply to "describe".
  Json description;
  Evidence evidence;
  std::vector<Parameter> parameters;
  /// The parameters of the constructor, if the function is a method of a class.
  std::vector<Parameter> constructor;
  std::optional<SampleBoard> board = {};
  /// Variables for marks that the whole program would have set before the call, such as a global
  /// `computer` that a menu fills in. Since the menu is not run, each call must set them.
  std::vector<Binding> unset_marks = {};

  /// Whether the function can be given NumPy arrays: its file has loaded NumPy, or it is a callable
  /// that was passed to the Python package.
  [[nodiscard]] bool has_numpy() const {
    return description.contains("numpy") || description.contains("hosted");
  }

  /// Whether the file has all the functions of the exercise in Harvard's course CS50 AI, and
  /// nothing contradicts that exercise's convention.
  [[nodiscard]] bool is_cs50() const;
};

}  // namespace noughts
