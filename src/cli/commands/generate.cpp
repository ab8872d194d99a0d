#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "cli/command.hpp"
#include "noughts/base/spelling.hpp"
#include "noughts/base/text.hpp"
#include "noughts/strategy/catalogue.hpp"

namespace noughts::cli {
namespace {

std::string roff(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

void print_man_page(const std::vector<Command>& commands) {
  fmt::print(
      ".TH NOUGHTS 1\n.SH NAME\nnoughts \\- write, test, teach with or host tic\\-tac\\-toe bots\n"
      ".SH SYNOPSIS\n.B noughts\n.I COMMAND\n.RI [ OPTIONS ]\n"
      ".SH DESCRIPTION\nCells count from 0, row by row, and X moves first.\n"
      "Outside bots run with your rights, unless you add \\-\\-sandbox.\n.SH COMMANDS\n");
  for (const Command& command : commands) {
    fmt::print(".SS {}\n{}.\n.PP\n.EX\nnoughts {}\n.EE\n", command.name, roff(command.summary),
               roff(command.example));
    for (const Option& option : command.options) {
      fmt::print(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.names()), roff(option.value),
                 roff(option.full_help()));
    }
  }
  fmt::print(".SH PLAYERS\n");
  for (const BuiltIn& player : built_in_players())
    fmt::print(".TP\n.B {}\n{}\n", player.name, roff(player.summary));
  fmt::print(
      ".PP\n.B noughts players\nalso lists the rules for chains, and the kinds of outside bot.\n"
      ".SH ENVIRONMENT\n.TP\n.B NOUGHTS_FLAG\nWhat the winner of a served match gets.\n"
      ".TP\n.B NOUGHTS_BOARD\nSet for outside programs, and read by engine: W,H,K.\n"
      ".TP\n.B NO_COLOR\nTurns colour off.\n"
      ".SH EXIT STATUS\n.TP\n.B 0\nDone, and the answer is the good one.\n"
      ".TP\n.B 1\nDone, and it is the bad one: beatable, faulty, impossible, not won or unknown.\n"
      ".TP\n.B 2\nBad usage, unreadable input, or a bot that was not checked.\n"
      ".TP\n.B 3\nCould not finish: a network, file or system failure, or an interruption.\n");
}

void print_bash_completion(const std::vector<Command>& commands) {
  fmt::print(
      "_noughts() {{\n  local words='{} --help --version'\n"
      "  ((COMP_CWORD == 1)) || case \"${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD-1]}}\" in\n",
      fmt::join(names_of(commands), " "));
  const std::string players = fmt::format("{}", fmt::join(names_of(built_in_players()), " "));
  for (const Command& command : commands) {
    std::string words = "--help";
    for (const Option& option : command.options) {
      const std::string& kind = option.is_positional() ? option.name : option.value;
      const std::string choices = has(kind, "|") ? replace_all(kind, "|", " ") : "";
      const std::string values = kind == "PLAYER" || kind == "A" ? players : choices;
      words += " " + (option.is_positional() ? values : option.name);
      for (const std::string& name : {option.name, option.alias}) {
        if (!option.value.empty() && !name.empty())
          fmt::print("    '{} {}') words='{}' ;;\n", command.name, name, values);
      }
    }
    fmt::print("    '{} '*) words='{}' ;;\n", command.name, words);
  }
  fmt::print(
      "  esac\n  COMPREPLY=($(compgen -W \"$words\" -- \"${{COMP_WORDS[COMP_CWORD]}}\"))\n}}\n"
      "complete -o default -F _noughts noughts\n");
}

void print_zsh_completion(const std::vector<Command>& commands) {
  fmt::print("autoload -Uz bashcompinit && bashcompinit\n");
  print_bash_completion(commands);
}

ExitCode run_generate(const Arguments& arguments, const std::stop_token& /*stop*/) {
  constexpr std::array printers{print_man_page, print_bash_completion, print_zsh_completion};
  printers[arguments.one_of("WHAT", {"man", "bash", "zsh"})](all_commands());
  return ExitCode::good;
}

}  // namespace

Command generate_command() {
  return {.name = "generate",
          .summary = "Print the man page, or completion for a shell",
          .example = "generate bash > ~/.local/share/bash-completion/completions/noughts",
          .options = {{"WHAT", "", "man, bash or zsh", "", Option::Count::required}},
          .run = run_generate};
}

}  // namespace noughts::cli
