#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>

#include "cli/command.hpp"
#include "noughts/base/spelling.hpp"
#include "noughts/base/text.hpp"
#include "noughts/players/registry.hpp"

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
      "Files and folders run in a sandbox. A command runs with your rights, unless you add "
      "\\-\\-sandbox.\n.SH COMMANDS\n");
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
      ".TP\n.B NOUGHTS_BOARD\nSet for outside programs, and read by engine: as --board.\n"
      ".TP\n.B NO_COLOR\nTurns colour off.\n"
      ".SH EXIT STATUS\n.TP\n.B 0\nDone, and the answer is the good one.\n"
      ".TP\n.B 1\nDone, and it is the bad one: beatable, faulty, a broken rule other than "
      "bad-input, impossible, not won or unknown.\n"
      ".TP\n.B 2\nBad usage, unreadable input, or a bot that was not checked.\n"
      ".TP\n.B 3\nCould not finish: a network, file or system failure, or an interruption.\n");
}

// What may be typed for an option, as the shell's variables.
std::string offer_for(const Option& option) {
  const std::string& kind = option.value.empty() ? option.name : option.value;
  if (kind == "PLAYER" || kind == "A" || kind == "B")
    return fmt::format("offers+=' {}' files=1", fmt::join(built_in_names(), " "));
  if (kind == "BOARD") return "offers+=' ultimate ultimate-draw'";
  if (has(kind, "|") && !has(kind, "FILE"))
    return fmt::format("offers+=' {}'", replace_all(kind, "|", " "));
  return has_any(kind, {"FILE", "DIR", "FOLDER", "PROGRAM"}) ? "files=1" : ":";
}

// What both shells run. It sets `offers` and `files` from the `place` of the `word` that is being
// typed, the word `before` it and the `verb`.
void print_offers(const std::vector<Command>& commands) {
  fmt::print(
      "  ((place > 1)) || offers='{} --help --version'\n  ((place == 1)) || case \"$verb $before\" "
      "in\n",
      fmt::join(names_of(commands), " "));
  for (const Command& command : commands) {
    std::string flags = "--help --help-all";
    std::set<std::string> positionals{":"};
    for (const Option& option : command.options) {
      if (option.is_positional()) {
        positionals.insert(offer_for(option));
        continue;
      }
      flags += " " + option.name;
      for (const std::string& name : {option.name, option.alias}) {
        if (!option.is_switch() && !name.empty())
          fmt::print("    '{} {}') {} ;;\n", command.name, name, offer_for(option));
      }
    }
    fmt::print("    '{} '*) [[ $word == -* ]] && offers='{}' || {{ {}; }} ;;\n", command.name,
               flags, fmt::join(positionals, "; "));
  }
  fmt::print("  esac\n");
}

// Bash makes a word of the `=` in `--protocol=ugi`, unless it is told otherwise.
void print_bash_completion(const std::vector<Command>& commands) {
  fmt::print("{}", R"(_noughts() {
  local place=$COMP_CWORD verb=${COMP_WORDS[1]} prefix= offers= files= file
  local word=${COMP_WORDS[place]} before=${COMP_WORDS[place-1]}
  case $word in
    =) word= ;;
    --*=*) before=${word%%=*} prefix=${word%%=*}= word=${word#*=} ;;
    *) [[ $before != = ]] || before=${COMP_WORDS[place-2]} ;;
  esac
)");
  print_offers(commands);
  fmt::print("{}", R"(  COMPREPLY=($(compgen -P "$prefix" -W "$offers" -- "$word"))
  [[ -z $files ]] || while IFS= read -r file; do
    COMPREPLY+=("$prefix$file")
  done < <(compgen -f -- "$word")
}
complete -o filenames -F _noughts noughts
)");
}

void print_zsh_completion(const std::vector<Command>& commands) {
  fmt::print("{}", R"(_noughts() {
  local place=$((CURRENT - 1)) verb=$words[2] before=$words[CURRENT-1] offers= files=
  [[ $PREFIX != --*=* ]] || { before=${PREFIX%%=*}; compset -P 1 '*='; }
  local word=$PREFIX
)");
  print_offers(commands);
  fmt::print("{}", R"(  compadd -- ${=offers}
  [[ -z $files ]] || { compset -P '[a-z]##:'; _files; }
}
(($+functions[compdef])) || { autoload -Uz compinit && compinit; }
compdef _noughts noughts
)");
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
          .options = {{"WHAT", "man|bash|zsh", "What to print", "", Option::Count::required}},
          .run = run_generate};
}

}  // namespace noughts::cli
