#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "cli/command.hpp"
#include "cli/entrant.hpp"
#include "cli/interrupt.hpp"
#include "cli/terminal.hpp"
#include "noughts/championship/server.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

constexpr std::size_t longest_flag = 1024;

std::string read_flag_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(2 * longest_flag, '\0');
  text.resize(file.read(text.data(), std::ssize(text)).gcount());
  if (!file.is_open() || file.bad()) {
    refuse(fmt::format("cannot read the flag from '{}': {}", path,
                       std::generic_category().message(errno)));
  }
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

// No message here may quote the flag.
std::optional<std::string> configured_flag(const Arguments& arguments) {
  const bool from_file = arguments.has("--flag-file");
  const char* variable = std::getenv("NOUGHTS_FLAG");
  if (!from_file && variable == nullptr) return std::nullopt;
  std::string flag(trimmed(from_file ? read_flag_file(arguments.text("--flag-file")) : variable));
  if (flag.empty() || flag.size() > longest_flag || printable(flag) != flag) {
    refuse(fmt::format("the flag in {} must be one line of text, of 1 to {} bytes",
                       from_file ? "--flag-file" : "NOUGHTS_FLAG", longest_flag));
  }
  return flag;
}

ExitCode run(const Arguments& arguments) {
  ServerOptions options;
  options.address = {.host = arguments.text("--host"),
                     .port = static_cast<std::uint16_t>(arguments.number("--port", 0, UINT16_MAX))};
  options.rules.rounds = arguments.number("--rounds", 1, most_rounds);
  options.make_player = find_entrant(arguments.text("--player")).make_player;
  if (arguments.has("--seed")) options.seed = arguments.seed();
  options.on_warning = complain;
  const std::optional flag = configured_flag(arguments);
  if (flag) options.rules.flag = *flag;

  const Interrupt interrupt;
  const std::unique_ptr server = require(Server::listen(options), ExitCode::unfinished);
  fmt::print("listening on {}\n", to_text(server->address()));
  flush_output();
  if (!flag) complain("winners get a practice flag; set NOUGHTS_FLAG or --flag-file for your own");
  server->run(interrupt.token());
  return ExitCode::good;
}

}  // namespace

Command serve_command() {
  const ServerOptions defaults;
  return {.name = "serve",
          .summary = "Host the championship over TCP",
          .example = "serve --rounds 500 --player house",
          .options = {{"--host", "HOST", "The address to listen on", defaults.address.host},
                      {"--port", "PORT", "The port; 0 takes any free one",
                       std::to_string(defaults.address.port)},
                      {"--rounds", "N", "Rounds in a match", std::to_string(defaults.rules.rounds)},
                      {"--player", "PLAYER", "Who plays for the server", "house"},
                      {"--flag-file", "FILE",
                       "Read the winner's flag from here, not from NOUGHTS_FLAG"},
                      seed_option()},
          .run = run};
}

}  // namespace noughts::cli
