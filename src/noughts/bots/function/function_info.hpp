#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/bots/function/evidence.hpp"
#include "noughts/bots/function/loader.hpp"

namespace noughts {

/// A board that the bot's own code holds or makes.
struct SampleBoard {
  /// Empty where a function made it.
  std::string variable;
  Call::Shape shape;
  Symbol free;
};

/// All that is known of a function before it is asked for a move.
struct FunctionInfo {
  /// Reads its source and looks at its variables. Requires a loaded `loader`.
  FunctionInfo(const Source& source, Loader& loader, const BotOptions& options);

  Json description;
  Evidence evidence;
  std::vector<Parameter> parameters;
  std::vector<Parameter> constructor;
  std::optional<SampleBoard> board = {};
  /// Variables for marks that its program would have set by the time of the call.
  std::vector<Binding> unset_marks = {};

  /// Whether it can be given NumPy's arrays: it has loaded NumPy, or the Python package hosts it.
  [[nodiscard]] bool has_numpy() const {
    return description.contains("numpy") || description.contains("hosted");
  }

  /// Whether it has all the functions that CS50's exercise asks for.
  [[nodiscard]] bool is_cs50() const;
};

}  // namespace noughts
