#include "cli/tournament_record.hpp"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/failure.hpp"
#include "cli/record.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

using Parsed = nlohmann::json;

Json to_json(const TournamentSettings& settings) {
  return Json::object({{"players", Json::array(settings.players)},
                       {"games", settings.games_per_pair},
                       {"board", to_text(settings.geometry)},
                       {"seed", settings.seed}});
}

Result<void> check_settings(const Parsed& first_line, TournamentSettings& settings,
                            bool adopt_seed) {
  if (!first_line.contains("tournament")) return failure("it is not the record of a tournament");
  const Parsed& recorded = first_line.at("tournament");
  if (adopt_seed) settings.seed = recorded.at("seed").get<std::uint64_t>();
  const Parsed wanted = Parsed::parse(to_json(settings).text());
  for (const auto& [key, value] : wanted.items()) {
    if (recorded.at(key) != value) {
      return failure(fmt::format("it was made with other settings: {} {}, not {}", key,
                                 recorded.at(key).dump(), value.dump()));
    }
  }
  return {};
}

Result<void> add_game(const Parsed& line, const TournamentSettings& settings,
                      const Schedule& schedule, Standings& standings) {
  const std::uint64_t number = standings.games();
  if (number >= schedule.games() || line.at("game") != number + 1)
    return failure("its games are out of order");
  Game game(settings.geometry);
  for (const Cell cell : line.at("moves").get<std::vector<Cell>>()) {
    if (Result<void> played = game.play(cell); !played) return played;
  }
  const bool forfeit = line.contains("fault");
  const Status result = forfeit ? won_by(other(game.position().to_move())) : game.status();
  if (forfeit == game.over() || line.at("result") != name_of(result))
    return failure("a result does not match its moves");
  standings.add(schedule.fixture(number), result, forfeit);
  return {};
}

}  // namespace

void TournamentRecord::resume(TournamentSettings& settings, bool adopt_seed, Standings& standings) {
  const Schedule schedule = settings.schedule();
  std::ifstream file(name_, std::ios::binary);
  off_t whole_lines = 0;
  std::uint64_t number = 1;
  for (std::string line; whole_lines < file_.size() && std::getline(file, line); ++number) {
    const std::string start = fmt::format(R"({{"game":{},)", standings.games() + 1);
    const bool torn =
        file.eof() && (line.starts_with(start) || start.starts_with(line)) && !Parsed::accept(line);
    if (torn) break;
    whole_lines += std::ssize(line) + (file.eof() ? 0 : 1);
    if (trimmed(line).empty()) continue;
    Result<void> read;
    try {
      const Parsed parsed = Parsed::parse(line);
      if (standings.games() == 0) read = check_settings(parsed, settings, adopt_seed);
      if (read) read = add_game(parsed, settings, schedule, standings);
    } catch (const Parsed::exception&) {
      read = failure("this is not a recorded game");
    }
    if (!read) {
      refuse(
          fmt::format("cannot resume from '{}', line {}: {}", name_, number, read.error().message));
    }
  }
  if (!file.is_open() || file.bad())
    throw Failure(ExitCode::unfinished, fmt::format("cannot read '{}'", name_));
  require(file_.cut_to(whole_lines), ExitCode::unfinished);
}

void TournamentRecord::add(const TournamentSettings& settings, std::uint64_t game,
                           Schedule::Fixture fixture, const PlayedGame& played) {
  Json line = record_entry(game + 1, settings.geometry, settings.players[fixture.x],
                           settings.players[fixture.o], played);
  if (game == 0) line.set("tournament", to_json(settings));
  require(file_.append(line.text()), ExitCode::unfinished);
}

}  // namespace noughts::cli
