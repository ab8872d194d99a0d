#pragma once

#include <memory>

#include "noughts/bots/program/driver.hpp"
#include "noughts/host/build/build_dir.hpp"
#include "noughts/host/pty/terminal.hpp"

namespace noughts::console {

/// A program that is ready to run.
struct Built {
  std::shared_ptr<const BuildDir> build_dir;
  Recipe recipe;
  /// Whether its source is of a game that reads input and takes no arguments. If not, a bad start
  /// may only mean that it was run in the wrong way.
  bool is_surely_a_game = false;
  /// Whether it is C or C++, and so is quick to start.
  bool is_native = false;
  /// That of all its files.
  std::string source = {};

  /// It must not outlive the build_dir.
  [[nodiscard]] Terminal terminal(const TimeBudget& budget) const {
    std::optional<Launch> restarting;
    if (!recipe.restarting_command.empty())
      restarting = build_dir->supervisor_for(recipe, recipe.restarting_command);
    return {build_dir->supervisor_for(recipe, recipe.command), restarting, recipe.draw_log, source,
            budget};
  }
};

}  // namespace noughts::console
