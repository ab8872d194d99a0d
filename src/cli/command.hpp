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

  [[nodiscard]] std::string names() const { return alias.empty() ? name : alias + "," + name; }
  [[nodiscard]] std::string full_help() const {
    return fallback.empty() ? help : help + " [default: " + fallback + "]";
  }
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
Command check_command();
Command solve_command();
Command play_command();
Command serve_command();
Command connect_command();
Command tournament_command();
Command engine_command();
Command page_command();
Command players_command();
Command generate_command();

// Options that several commands share.
Option board_option();
Option seed_option();
Option threads_option();
Option json_option();
Option start_time_option();

/// Adds the options of a command that takes outside bots.
std::vector<Option> with_bot_options(std::vector<Option> options);
/// Adds those, and the options of a command that asks a bot in every position.
std::vector<Option> with_survey_options(std::vector<Option> options);

/// For a default.
std::string as_typed(Seconds time);

}  // namespace noughts::cli
