#include <fmt/format.h>
#include <netdb.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "cli/command.hpp"
#include "cli/render/faults.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/api/output/overwriting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/championship/match_log.hpp"
#include "noughts/championship/prospects.hpp"
#include "noughts/championship/server.hpp"
#include "noughts/championship/stream_host.hpp"
#include "noughts/notation/faults.hpp"
#include "noughts/os/decoding.hpp"
#include "noughts/strategy/learner.hpp"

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
  return decoded(text);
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

HostRules rules_from(const Arguments& arguments) {
  constexpr std::uint64_t longest_line = 65'536;
  return {.rounds = arguments.number("--rounds", 1, most_rounds),
          .answers_illegal_moves = arguments.one_of("--on-illegal", {"answer", "ignore"}) == 0,
          .max_line = arguments.number("--max-line", 1, longest_line),
          .max_name = arguments.number("--max-name", 1, longest_line),
          .move_time = arguments.seconds("--move-time"),
          .match_time = arguments.seconds("--match-time"),
          .win_at = arguments.points_if_given("--win-at")};
}

void warn_if_unwinnable(const HostRules& rules, const Entrant& entrant) {
  const SharedPolicy& repertoire = entrant.policy ? entrant.policy : entrant.safe_moves;
  const double most = repertoire ? most_points_against(*repertoire, rules.rounds)
                                 : static_cast<double>(rules.rounds);
  if (most >= rules.points_to_win()) return;
  complain(
      fmt::format("warning: the flag cannot be won: it takes {} points, and {} gives up {} at "
                  "most; set --win-at",
                  rules.points_to_win(), entrant.name, most));
}

// Under inetd, stdin is the client's socket.
std::string peer_of_stdin() {
  sockaddr_storage peer{};
  socklen_t size = sizeof peer;
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  auto* address = reinterpret_cast<sockaddr*>(&peer);
  const bool known = getpeername(STDIN_FILENO, address, &size) == 0 && peer.ss_family != AF_UNIX &&
                     getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                                 NI_NUMERICHOST | NI_NUMERICSERV) == 0;
  return known ? to_text(Address{host.data(), parse_number<std::uint16_t>(port.data()).value_or(0)})
               : "stdio";
}

// Inetd gives the client's socket as stderr too, and the protocol allows no stray line.
bool stderr_reaches_the_client() {
  struct stat out{};
  struct stat err{};
  return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
         S_ISSOCK(out.st_mode) && out.st_ino == err.st_ino;
}

void finish(std::optional<MatchLog>& log) {
  const Result<void> logged = log ? log->finish() : Result<void>();
  if (!logged && !stderr_reaches_the_client()) complain_of(logged.error());
}

void serve_on_stdio(const ServerOptions& options, std::optional<MatchLog>& log,
                    const Entrant& entrant, const std::stop_token& stop) {
  const std::string peer = peer_of_stdin();
  HostDialogue dialogue(options.rules, options.make_player(),
                        Rng(options.seed ? *options.seed : system_seed()));
  host_on_streams(dialogue, STDIN_FILENO, STDOUT_FILENO, stop);
  const Result<void> logged = log ? log->add(peer, dialogue) : Result<void>();
  if (stderr_reaches_the_client()) return;
  if (!logged) complain_of(logged.error());
  if (const auto& fault = dialogue.fault())
    complain_of(error_of(entrant.name, fault->first, fault->second));
}

void serve_on_tcp(ServerOptions options, std::optional<MatchLog>& log, bool has_flag,
                  const std::stop_token& stop) {
  // The usual soft limit of 1024 descriptors would come before the limit on connections.
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
  }
  options.on_warning = complain;
  if (log) {
    options.on_match_end = [&](const Address& peer, const HostDialogue& match) {
      const Result<void> logged = log->add(to_text(peer), match);
      if (!logged)
        complain(logged.error().message + "; play goes on, and the log is tried again later");
    };
  }
  const std::unique_ptr server = require(Server::listen(std::move(options)), Error::Cause::system);
  fmt::print("listening on {}\n", to_text(server->address()));
  flush_output();
  if (!has_flag)
    complain("winners get a practice flag; set NOUGHTS_FLAG or --flag-file for your own");
  server->run(stop);
}

ExitCode run_serve(const Arguments& arguments, const std::stop_token& stop) {
  const bool on_stdio = arguments.has("--stdio");
  const api::BotSettings bots = arguments.bots();
  api::check_outputs(
      {{arguments.text_if_given("--log"), api::OutputFormat::server_log}}, arguments.has("--force"),
      {.players = {arguments.text("--player")}, .files = {arguments.text_if_given("--flag-file")}});
  const Entrant entrant = api::two_sided_entrant_for(arguments.text("--player"), bots, stop);
  if (!on_stdio && !entrant.policy && !entrant.safe_moves) {
    refuse(entrant.name +
           " may be slow, and would stall every other client; use it with --stdio, one process a "
           "client");
  }
  ServerOptions options{
      .address = {.host = arguments.text("--host"),
                  .port = static_cast<std::uint16_t>(arguments.number("--port", 0, UINT16_MAX))},
      .rules = rules_from(arguments),
      .make_player = entrant.make_player,
      .growth_of_a_player = entrant.safe_moves ? Learner::usual_growth : 0,
      .seed = arguments.seed(),
      .max_connections = arguments.number("--max-connections", 1),
      .max_per_address = arguments.number("--max-per-address")};
  const std::optional flag = configured_flag(arguments);
  if (flag) options.rules.flag = *flag;
  if (!on_stdio || !stderr_reaches_the_client()) warn_if_unwinnable(options.rules, entrant);
  std::optional<MatchLog> log;
  if (arguments.has("--log")) {
    log.emplace(arguments.text("--log"), options.rules.flag);
  }

  on_stdio ? serve_on_stdio(options, log, entrant, stop)
           : serve_on_tcp(std::move(options), log, flag.has_value(), stop);
  finish(log);
  return ExitCode::good;
}

}  // namespace

Command serve_command() {
  const ServerOptions defaults;
  const HostRules& rules = defaults.rules;
  return {
      .name = "serve",
      .summary = "Host the championship over TCP",
      .example = "serve --rounds 500 --log matches.jsonl",
      .options = with_bot_options(
          {{"--host", "HOST", "The address to listen on; :: or 0.0.0.0 for all",
            defaults.address.host},
           {"--port", "PORT", "The port; 0 takes any free one",
            std::to_string(defaults.address.port)},
           {"--stdio", "", "Serve one match on stdin and stdout instead"},
           {"--rounds", "N", "Rounds in a match", std::to_string(rules.rounds)},
           {"--player", "PLAYER", "Who plays for the server", "house"},
           {"--win-at", "POINTS",
            "The points that win the flag [default: more than the server has]"},
           {"--flag-file", "FILE", "Read the winner's flag from here, not from NOUGHTS_FLAG"},
           {"--log", "FILE", "Append a line of JSON for each match"},
           {"--force", "", "Append to that file even if it is not such a log"},
           {"--on-illegal", "answer|ignore", "What to say to an illegal move", "answer"},
           {"--move-time", "SECONDS", "Time for a move, by the client or an outside player",
            as_typed(rules.move_time)},
           {"--match-time", "SECONDS", "Time for a match", as_typed(rules.match_time)},
           rare({"--max-line", "BYTES", "The longest line", std::to_string(rules.max_line)}),
           rare({"--max-name", "BYTES", "The longest name", std::to_string(rules.max_name)}),
           {"--max-connections", "N", "Clients at once", std::to_string(defaults.max_connections)},
           rare(
               {"--max-per-address", "N", "Clients at once from one address; 0 for no limit", "0"}),
           seed_option()}),
      .run = run_serve};
}

}  // namespace noughts::cli
