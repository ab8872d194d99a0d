#include <fmt/core.h>

#include <optional>
#include <thread>

#include "cli/command.hpp"
#include "cli/entrant.hpp"
#include "cli/fault_report.hpp"
#include "cli/interrupt.hpp"
#include "cli/json.hpp"
#include "cli/output_file.hpp"
#include "cli/progress.hpp"
#include "cli/record.hpp"
#include "cli/terminal.hpp"
#include "noughts/championship/client.hpp"
#include "noughts/championship/server.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

// The servers number their matches' dice from 0, so the client keeps clear of them.
constexpr std::uint64_t client_stream = UINT64_MAX;

// A server on a free loopback port, for as long as this exists.
class PracticeServer {
 public:
  PracticeServer(const Arguments& arguments, std::uint64_t seed, const std::stop_token& interrupt) {
    ServerOptions options{
        .make_player = entrant_for("--opponent", arguments, interrupt).make_player, .seed = seed};
    options.address.port = 0;
    options.rules.rounds = arguments.number("--rounds", 1, most_rounds);
    server_ = require(Server::listen(options), ExitCode::unfinished);
    thread_ = std::jthread([this](const std::stop_token& stop) { server_->run(stop); });
  }

  [[nodiscard]] Address address() const { return server_->address(); }

 private:
  std::unique_ptr<Server> server_;
  std::jthread thread_;
};

// HOST may also be written as `serve` prints it: `127.0.0.1:45679` or `[::1]:45679`.
Address address_from(const Arguments& arguments) {
  std::string_view host = arguments.text("HOST");
  auto port = static_cast<std::uint16_t>(arguments.number("PORT", 1, UINT16_MAX));
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && (host.find(':') == colon || has(host, "]:"))) {
    port = parse_number<std::uint16_t>(host.substr(colon + 1)).value_or(0);
    if (port == 0 || arguments.has("PORT"))
      refuse("write HOST PORT or HOST:PORT, with a port from 1 to 65535");
    host = host.substr(0, colon);
  }
  return {.host = std::string(trimmed(host, "[]")), .port = port};
}

void check_usage(const Arguments& arguments) {
  if (arguments.has("--practice") && arguments.has("HOST")) {
    refuse("--practice starts its own server, so give either it or a HOST");
  }
  for (const std::string option : {"--rounds", "--opponent"}) {
    if (arguments.has(option) && !arguments.has("--practice")) {
      refuse(option + " goes with --practice; any other server decides that itself");
    }
  }
  const std::string& name = arguments.text("--name");
  if (printable(name) != name) refuse("--name must be one line of text without control characters");
}

wire::ScoreLine score_of(const Standing& standing) {
  return standing.final_score.value_or(wire::ScoreLine{.server = standing.score.reversed().points(),
                                                       .client = standing.score.points()});
}

Json to_json(const Standing& standing, std::uint64_t seed) {
  const Score& score = standing.score;
  return Json::object({{"rounds", score.games()},
                       {"wins", score.wins},
                       {"draws", score.draws},
                       {"losses", score.losses},
                       {"score", score_of(standing).client},
                       {"server_score", score_of(standing).server},
                       {"flag", standing.flag},
                       {"seed", seed}});
}

void print(const Standing& standing, const std::string& player, const std::string& opponent,
           std::uint64_t seed) {
  const Score& score = standing.score;
  const wire::ScoreLine points = score_of(standing);
  fmt::print("{} against {}: {}, seed {}\n", printable(player), printable(opponent),
             counted(score.games(), "round"), seed);
  fmt::print("{}\n", score_words(score));
  fmt::print("{}: {:.1f} to the server's {:.1f}\n", points.final ? "Final score" : "Score so far",
             points.client, points.server);
  if (standing.flag) fmt::print("Flag: {}\n", styled(Style::green, printable(*standing.flag)));
  if (standing.last_words)
    fmt::print("No flag. The server says: {}\n", printable(*standing.last_words));
}

ExitCode run(const Arguments& arguments) {
  check_usage(arguments);
  const std::uint64_t seed = arguments.seed();
  const Interrupt interrupt;
  const Entrant entrant = entrant_for("--player", arguments, interrupt.token());
  ClientOptions options{.address = address_from(arguments),
                        .timeout = arguments.seconds("--timeout"),
                        .stop = interrupt.token()};
  std::optional<PracticeServer> practice;
  if (arguments.has("--practice"))
    options.address = practice.emplace(arguments, seed, interrupt.token()).address();
  const std::string opponent = practice ? arguments.text("--opponent") : to_text(options.address);
  std::optional<OutputFile> record;
  std::optional<OutputFile> transcript;
  if (arguments.has("--record")) record.emplace(arguments.text("--record"));
  if (arguments.has("--transcript")) {
    options.on_traffic = [&file = transcript.emplace(arguments.text("--transcript"))](
                             std::string_view bytes) { file.write(bytes); };
  }

  Progress progress;
  const std::unique_ptr player = entrant.make_player();
  GuestDialogue dialogue(
      arguments.text("--name"), *player, Rng(seed, client_stream), [&](const Game& game, Mark own) {
        const auto& [x, o] =
            own == Mark::x ? std::pair(entrant.name, opponent) : std::pair(opponent, entrant.name);
        if (record) {
          record->write(record_entry(dialogue.standing().score.games(), game.geometry(), x, o,
                                     {game.record()})
                            .text() +
                        '\n');
        }
        progress.show(dialogue.standing().score.games(), dialogue.standing().rounds, "round");
      });
  player->get_ready();
  const Result<void> played = play_championship(dialogue, options);
  progress.clear();

  const Standing& standing = dialogue.standing();
  if (arguments.json()) {
    Json json = to_json(standing, seed);
    if (!played) json.set("error", played.error().message);
    print_json(json);
  } else {
    print(standing, entrant.name, opponent, seed);
  }
  if (standing.disagreement) complain("warning: " + *standing.disagreement);
  // A match that never began must not replace an earlier one's files.
  if (record && (played || standing.score.games() > 0)) record->commit();
  if (transcript && transcript->has_content()) transcript->commit();
  if (interrupt.happened()) throw Failure(ExitCode::unfinished, "interrupted");
  if (standing.fault) complain_of(entrant.name, standing.fault->first, standing.fault->second);
  require(played, standing.fault ? ExitCode::bad : ExitCode::unfinished);
  return standing.won() ? ExitCode::good : ExitCode::bad;
}

}  // namespace

Command connect_command() {
  const ClientOptions defaults;
  return {
      .name = "connect",
      .summary = "Play a whole championship against a server",
      .example = "connect --practice --player blocker",
      .options = with_bot_options(
          {{"HOST", "", "The server's name or address, or HOST:PORT", defaults.address.host},
           {"PORT", "", "Its port", std::to_string(defaults.address.port)},
           {"--player", "PLAYER", "Who plays for you", "learner"},
           {"--record", "FILE", "Write every round as a line of JSON"},
           {"--transcript", "FILE", "Write the dialogue, byte for byte"},
           {"--name", "NAME", "The name to give the server", "noughts"},
           {"--timeout", "SECONDS", "How long to wait for the server", as_typed(defaults.timeout)},
           {"--practice", "", "Start a server on a free loopback port and play that"},
           {"--rounds", "N", "With --practice: rounds in the match",
            std::to_string(HostRules{}.rounds)},
           {"--opponent", "PLAYER", "With --practice: who plays for the server", "house"},
           seed_option(),
           json_option()}),
      .run = run};
}

}  // namespace noughts::cli
