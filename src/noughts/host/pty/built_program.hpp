#pragma once

#include <memory>
#include <optional>
#include <string>

#include "noughts/bots/program/hints.hpp"
#include "noughts/bots/program/program.hpp"
#include "noughts/host/build/build_dir.hpp"

namespace noughts::console {

/// A console program that is ready to run.
struct BuiltProgram {
  std::shared_ptr<const BuildDir> build_dir;
  Recipe recipe;
  /// Whether its source shows a game that reads input and takes no arguments. If not, a failure at
  /// its start may only mean that we ran it in the wrong way.
  bool is_surely_a_game = false;
  /// Whether it is C or C++, and so is quick to start.
  bool is_native = false;
  /// The source code of all its files.
  std::string source = {};
  /// The same with any other files that the user has named, such as the rest of its folder.
  std::string all_source = {};
};

/// Runs the program, and learns its setups. Returns nothing if it ends normally without asking for
/// input. Throws a Failure if no game could be learnt.
std::optional<WholeProgram> learn_program(const BuiltProgram& built, const Hints& hints,
                                          const TimeBudget& budget);

}  // namespace noughts::console
