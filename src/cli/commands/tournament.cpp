#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/entrant.hpp"
#include "cli/fault_report.hpp"
#include "cli/interrupt.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "cli/tournament_record.hpp"

namespace noughts::cli {
namespace {

std::optional<TournamentRecord> open_record(const Arguments& arguments,
                                            TournamentSettings& settings, Standings& standings) {
  if (!arguments.has("--record")) {
    if (arguments.has("--resume")) refuse("--resume needs the --record FILE to continue from");
    return std::nullopt;
  }
  TournamentRecord record(arguments.text("--record"));
  if (arguments.has("--resume")) {
    record.resume(settings, !arguments.has("--seed"), standings);
  } else if (!record.is_empty()) {
    refuse(fmt::format("'{}' is not empty; add --resume to continue it, or name another file",
                       arguments.text("--record")));
  }
  return record;
}

ExitCode run(const Arguments& arguments) {
  TournamentSettings settings{.players = arguments.texts("PLAYER"),
                              .games_per_pair = arguments.number("--games", 1, 1'000'000'000),
                              .geometry = arguments.board(),
                              .seed = arguments.seed()};
  if (settings.players.size() < 2) refuse("a tournament needs two players or more");
  const unsigned threads = arguments.threads();
  const Interrupt interrupt;
  std::vector<Competitor> competitors;
  for (const std::string& name : settings.players) {
    const Entrant entrant = require(find_entrant(name, arguments, interrupt.token()));
    competitors.push_back({.make_player = entrant.make_player, .has_memory = entrant.has_memory()});
  }
  Standings standings(settings.players);
  std::optional record = open_record(arguments, settings, standings);

  const Schedule schedule = settings.schedule();
  std::vector<Forfeits> forfeits(competitors.size());
  Progress progress;
  const auto on_game = [&](std::uint64_t game, const PlayedGame& played) {
    const Schedule::Fixture fixture = schedule.fixture(game);
    if (record) record->add(settings, game, fixture, played);
    standings.add(fixture, played.record.status(), played.fault.has_value());
    if (played.fault) {
      forfeits[played.record.status() == Status::x_won ? fixture.o : fixture.x].add(
          settings.geometry, played);
    }
    progress.show(standings.games(), schedule.games(), "game");
  };
  play_tournament(competitors, schedule,
                  {.geometry = settings.geometry,
                   .seed = settings.seed,
                   .first_game = standings.games(),
                   .threads = threads,
                   .stop = interrupt.token(),
                   .on_game = on_game});
  progress.clear();

  const bool interrupted = standings.games() < schedule.games();
  if (arguments.json()) {
    Json json = Json::object({{"games", standings.games()},
                              {"seed", settings.seed},
                              {"standings", standings.to_json()}});
    print_json(interrupted ? json.set("interrupted", true) : json);
  } else {
    fmt::print("{}, {}, seed {}\n\n", counted(competitors.size(), "player"),
               games_played(standings.games(), schedule.games()), settings.seed);
    standings.print();
  }
  for (std::size_t player = 0; player < forfeits.size(); ++player)
    forfeits[player].report(settings.players[player]);
  return interrupted ? ExitCode::unfinished : ExitCode::good;
}

}  // namespace

Command tournament_command() {
  return {.name = "tournament",
          .summary = "Play a round robin, with a crosstable and Elo ratings",
          .example = "tournament random house clever trapper mcts:100 --games 200",
          .options = with_bot_options(
              {{"PLAYER", "", "Two or more, built-in or outside", "", Option::Count::one_or_more},
               {"--games", "N", "Games for each pair, with sides alternating", "100"},
               {"--record", "FILE", "Write every game as a line of JSON, as it ends"},
               {"--resume", "", "Continue from the record"},
               board_option(),
               seed_option(),
               threads_option(),
               json_option()}),
          .run = run};
}

}  // namespace noughts::cli
