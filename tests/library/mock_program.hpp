#pragma once

#include "mock_console.hpp"
#include "noughts/bots/console/explorer.hpp"
#include "noughts/diagnosis/rules.hpp"

namespace noughts::mock {

using Program = std::function<void(Teletype&)>;

DriverMaker driver_for(const Program& program, const console::Dialogue& dialogue,
                       bool has_snapshots = false);

/// Those of its menus, and its second games.
std::vector<console::Ending> endings_of(const Program& program, const Hints& hints = {});

struct Options {
  Hints hints = {};
  bool has_snapshots = false;
  /// What is searched for signs of a computer player.
  std::string source = "play()";
};

/// Throws a Failure if no game is found.
WholeProgram learn(const Program& program, const Options& options = {});

}  // namespace noughts::mock
