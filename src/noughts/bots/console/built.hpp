#pragma once

#include <memory>

#include "noughts/bots/console/build/workshop.hpp"
#include "noughts/bots/console/terminal.hpp"
#include "noughts/bots/whole/table.hpp"

namespace noughts::console {

/// A program that is ready to run.
struct Built {
  std::shared_ptr<const Workshop> workshop;
  Recipe recipe;
  /// Whether its source is of a game that reads input and takes no arguments. If not, a bad start
  /// may only mean that it was run in the wrong way.
  bool is_surely_a_game = false;
  /// Whether it is C or C++, and so is quick to start.
  bool is_native = false;
  /// That of all its files.
  std::string source = {};

  /// It must not outlive the workshop.
  [[nodiscard]] Terminal terminal(const Allowance& allowance) const {
    std::optional<Launch> restarting;
    if (!recipe.restarting_command.empty())
      restarting = workshop->warden_for(recipe, recipe.restarting_command);
    return {workshop->warden_for(recipe, recipe.command), restarting, recipe.draw_log, source,
            allowance};
  }
};

}  // namespace noughts::console
