#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/command.hpp"
#include "noughts/strategy/spelling.hpp"

namespace noughts::cli {
namespace {

void declare(CLI::App& parser, const Option& option) {
  using enum Option::Count;
  const std::string names = option.alias.empty() ? option.name : option.alias + "," + option.name;
  std::string help = option.help;
  if (!option.fallback.empty()) help += fmt::format(" [default: {}]", option.fallback);
  if (option.is_switch()) {
    parser.add_flag(names, std::as_const(help))->disable_flag_override();
    return;
  }
  // Values stay text: CLI11 would read -1 as 2^64-1, and 010 as 8.
  CLI::Option* declared = parser.add_option(names, std::as_const(help))->type_name(option.value);
  declared->required(option.count == required || option.count == one_or_more);
  if (option.count == any || option.count == one_or_more) {
    declared->expected(1, -1)->allow_extra_args();
  } else if (!option.is_positional()) {
    declared->take_last();
  }
}

[[noreturn]] void refuse_extra(const Command& command, const std::string& word) {
  if (!word.starts_with('-')) {
    refuse(fmt::format("unexpected argument '{}'; see 'noughts {} --help'", word, command.name));
  }
  std::vector<std::string_view> known = names_of(command.options);
  std::erase_if(known, [](std::string_view name) { return !name.starts_with('-'); });
  refuse(fmt::format("{} has no option '{}'; {}", command.name, word, suggest(word, known)));
}

ExitCode run(const Command& command, std::vector<std::string> words) {
  CLI::App parser(command.summary, "noughts " + command.name);
  parser.footer("Example:\n  noughts " + command.example);
  parser.allow_extras();
  for (const Option& option : command.options) declare(parser, option);
  try {
    std::ranges::reverse(words);
    parser.parse(words);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", parser.help());
    return ExitCode::good;
  } catch (const CLI::ParseError& error) {
    refuse(fmt::format("{}; for example: noughts {}", error.what(), command.example));
  }
  for (const std::string& word : parser.remaining()) {
    if (word != "--") refuse_extra(command, word);
  }
  std::map<std::string, Arguments::Entry> entries;
  for (const Option& option : command.options) {
    entries[option.name] = {.typed = parser.get_option(option.name)->results(),
                            .fallback = option.fallback};
  }
  return command.run(Arguments(std::move(entries)));
}

void print_overview(std::FILE* stream, const std::vector<Command>& commands) {
  fmt::print(stream,
             "A tic-tac-toe toolkit for people who write, test, teach with or host bots.\n"
             "Usage: noughts COMMAND [OPTIONS]\n\nCommands:\n");
  for (const Command& command : commands) {
    fmt::print(stream, "  {:<12}{}\n", command.name, command.summary);
  }
  fmt::print(stream, "\n'noughts COMMAND --help' gives a command's options and an example.\n");
}

}  // namespace

ExitCode run_command_line(std::vector<std::string> words) {
  const std::vector<Command> commands = all_commands();
  if (words.empty()) {
    print_overview(stderr, commands);
    return ExitCode::usage;
  }
  const std::string name = words.front();
  words.erase(words.begin());
  if (name == "--version") {
    fmt::print("noughts {}\n", NOUGHTS_VERSION);
    return ExitCode::good;
  }
  if (name == "--help" || name == "-h" || name == "help") {
    if (!words.empty()) return run_command_line({words.front(), "--help"});
    print_overview(stdout, commands);
    return ExitCode::good;
  }
  const auto command = std::ranges::find(commands, name, &Command::name);
  if (command == commands.end()) {
    refuse(fmt::format("unknown command '{}'; {}", name, suggest(name, names_of(commands))));
  }
  return run(*command, std::move(words));
}

}  // namespace noughts::cli
