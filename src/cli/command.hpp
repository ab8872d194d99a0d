#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/failure.hpp"

namespace noughts::cli {

struct Option {
  enum class Count : std::uint8_t { optional, required, any, one_or_more };

  /// `--games`, or a positional such as `PLAYER`.
  std::string name;
  /// What its value is called in the help, such as `N`. Empty for a switch or a positional.
  std::string value;
  std::string help;
  /// The default, as it would be typed.
  std::string fallback = {};
  Count count = Count::optional;
  /// A short form, such as `-o`.
  std::string alias = {};

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool is_switch() const { return !is_positional() && value.empty(); }
};

/// A command as plain data, which keeps the argument parser, slow to compile, in one file.
struct Command {
  std::string name;
  std::string summary;
  /// What follows `noughts` in a typical use.
  std::string example;
  std::vector<Option> options;
  ExitCode (*run)(const Arguments& arguments);
};

/// In the order of the help. Each is defined in the file of its name under commands/.
std::vector<Command> all_commands();

Command match_command();
Command odds_command();
Command explain_command();
Command solve_command();
Command play_command();
Command serve_command();
Command connect_command();
Command players_command();

// Options that several commands share.
Option board_option();
Option seed_option();
Option threads_option();
Option json_option();

}  // namespace noughts::cli
