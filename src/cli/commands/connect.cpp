#include <fmt/format.h>

#include <optional>
#include <thread>

#include "cli/command.hpp"
#include "cli/render/faults.hpp"
#include "cli/render/words.hpp"
#include "cli/terminal/progress.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/api/output/overwriting.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/base/text.hpp"
#include "noughts/championship/client.hpp"
#include "noughts/championship/server.hpp"
#include "noughts/match/record.hpp"
#include "noughts/notation/faults.hpp"
#include "noughts/os/output_file.hpp"

namespace noughts::cli {
namespace {

// A server seeds its matches with the streams from 0 up, so the client takes the last.
constexpr std::uint64_t client_stream = UINT64_MAX;

// A server on a free loopback port, for as long as this exists.
class PracticeServer {
 public:
  PracticeServer(const Arguments& arguments, std::uint64_t seed, const std::stop_token& stop) {
    ServerOptions options{.make_player = api::two_sided_entrant_for(arguments.text("--opponent"),
                                                                    arguments.bots(), stop)
                                             .make_player,
                          .seed = seed};
    options.address.port = 0;
    options.rules.rounds = arguments.number("--rounds", 1, most_rounds);
    options.rules.win_at = arguments.points_if_given("--win-at");
    server_ = require(Server::listen(options), Error::Cause::system);
    address_ = server_->address();
    thread_ = std::jthread([this](const std::stop_token& done) {
      // The client then finds the connection closed, and `finish` says why.
      ran_ = attempt([&] { server_->run(done); });
      if (!ran_) server_.reset();
    });
  }

  // Stops it, and throws what ended it early, if anything did.
  void finish() {
    thread_ = {};
    require(ran_);
  }

  [[nodiscard]] Address address() const { return address_; }

 private:
  std::unique_ptr<Server> server_;
  Address address_;
  Result<void> ran_;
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
  for (const std::string option : {"--rounds", "--opponent", "--win-at"}) {
    if (arguments.has(option) && !arguments.has("--practice")) {
      refuse(option + " goes with --practice; any other server decides that itself");
    }
  }
  const std::string& name = arguments.text("--name");
  if (printable(name) != name) refuse("--name must be one line of text without control characters");
}

void print_standing(const Standing& standing, const std::string& player,
                    const std::string& opponent, std::uint64_t seed) {
  const Score& score = standing.score;
  const wire::ScoreLine points = standing.points();
  fmt::print("{} against {}: {}, seed {}\n", printable(player), printable(opponent),
             counted(score.games(), "round"), seed);
  fmt::print("{}\n", score_words(score));
  fmt::print("{}: {:.1f} to the server's {:.1f}\n", points.final ? "Final score" : "Score so far",
             points.client, points.server);
  if (standing.flag) fmt::print("Flag: {}\n", styled(Style::green, printable(*standing.flag)));
  if (standing.last_words)
    fmt::print("No flag. The server says: {}\n", printable(*standing.last_words));
}

ExitCode run_connect(const Arguments& arguments, const std::stop_token& stop) {
  check_usage(arguments);
  api::check_outputs({{arguments.text_if_given("--record"), api::OutputFormat::game_record},
                      {arguments.text_if_given("--transcript"), api::OutputFormat::transcript}},
                     arguments.has("--force"),
                     {.players = {arguments.text("--player"), arguments.text("--opponent")}});
  const std::uint64_t seed = api::seed_or_fresh(arguments.seed());
  const Entrant entrant =
      api::two_sided_entrant_for(arguments.text("--player"), arguments.bots(), stop);
  ClientOptions options{
      .address = address_from(arguments), .timeout = arguments.seconds("--timeout"), .stop = stop};
  std::optional<PracticeServer> practice;
  if (arguments.has("--practice"))
    options.address = practice.emplace(arguments, seed, stop).address();
  const std::string opponent = practice ? arguments.text("--opponent") : to_text(options.address);
  std::optional<OutputFile> record;
  std::optional<OutputFile> transcript;
  if (arguments.has("--record")) record.emplace(arguments.text("--record"), stop);
  if (arguments.has("--transcript")) {
    options.on_traffic = [&file = transcript.emplace(arguments.text("--transcript"), stop)](
                             std::string_view bytes) { file.write(bytes); };
  }

  ProgressLine progress;
  const std::unique_ptr player = entrant.make_player();
  GuestDialogue dialogue(
      arguments.text("--name"), *player, Rng(seed, client_stream), [&](const Game& game, Mark own) {
        const auto& [x, o] =
            own == Mark::x ? std::pair(entrant.name, opponent) : std::pair(opponent, entrant.name);
        if (record) {
          record->write(RecordLines(game.geometry(), x, o)
                            .line(dialogue.standing().score.games(), {{game.record()}}) +
                        '\n');
        }
        progress.show({"round", dialogue.standing().score.games(), dialogue.standing().rounds});
      });
  player->get_ready();
  const Result<void> played = play_championship(dialogue, options);
  progress.clear();
  if (practice) practice->finish();

  const Standing& standing = dialogue.standing();
  if (arguments.json()) {
    print_line(to_json(standing, seed, played));
  } else {
    print_standing(standing, entrant.name, opponent, seed);
  }
  if (standing.disagreement) complain("warning: " + *standing.disagreement);
  // A match that never began must not replace an earlier one's files.
  if (record && (played || standing.score.games() > 0)) record->commit();
  const bool was_left_at_once = stop.stop_requested() && standing.score.games() == 0;
  if (transcript && transcript->has_content() && !was_left_at_once) transcript->commit();
  throw_if_stopped(stop);
  if (standing.fault)
    complain_of(error_of(entrant.name, standing.fault->first, standing.fault->second));
  require(played, standing.fault ? Error::Cause::player : Error::Cause::system);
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
           {"--force", "", "Replace a record, or a file that is not a transcript"},
           {"--name", "NAME", "The name to give the server", "noughts"},
           {"--timeout", "SECONDS", "How long to wait for the server", as_typed(defaults.timeout)},
           {"--practice", "", "Start a server on a free loopback port and play that"},
           {"--rounds", "N", "With --practice: rounds in the match",
            std::to_string(HostRules{}.rounds)},
           {"--opponent", "PLAYER", "With --practice: who plays for the server", "house"},
           {"--win-at", "POINTS", "With --practice: the points that win the flag"},
           seed_option(),
           json_option()}),
      .run = run_connect};
}

}  // namespace noughts::cli
