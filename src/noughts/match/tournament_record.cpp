#include "noughts/match/tournament_record.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>

#include "noughts/base/failure.hpp"
#include "noughts/base/json.hpp"
#include "noughts/base/text.hpp"
#include "noughts/match/record.hpp"
#include "noughts/notation/print.hpp"

namespace noughts {
namespace {

Json json_of(const TournamentSettings& settings) {
  return {{"players", settings.players},
          {"games", settings.games_per_pair},
          {"board", to_text(settings.geometry)},
          {"seed", settings.seed}};
}

Result<void> check_settings(const Json& first_line, TournamentSettings& settings, bool adopt_seed) {
  if (!first_line.contains("tournament")) return failure("it is not the record of a tournament");
  const Json& recorded = first_line.at("tournament");
  if (adopt_seed) settings.seed = recorded.at("seed").get<std::uint64_t>();
  // As it would be read back, since writing mends a name that is not UTF-8.
  const Json wanted = parse_json(json_line(json_of(settings))).value_or(Json());
  for (const auto& [key, value] : wanted.items()) {
    if (recorded.at(key) != value) {
      return failure(fmt::format("it was made with other settings: {} {}, not {}", key,
                                 json_line(recorded.at(key)), json_line(value)));
    }
  }
  return {};
}

Result<void> add_game(const Json& line, const TournamentSettings& settings,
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
  if (forfeit == game.over() || line.at("result").get<std::string>() != name_of(result))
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
        file.eof() && (line.starts_with(start) || start.starts_with(line)) && !parse_json(line);
    if (torn) break;
    whole_lines += std::ssize(line) + (file.eof() ? 0 : 1);
    if (trimmed(line).empty()) continue;
    Result<void> read;
    try {
      const Json parsed = parse_json(line).value_or(Json());
      if (!parsed.is_object()) read = failure("this is not a recorded game");
      if (read && standings.games() == 0) read = check_settings(parsed, settings, adopt_seed);
      if (read) read = add_game(parsed, settings, schedule, standings);
    } catch (const Json::exception&) {
      read = failure("this is not a recorded game");
    }
    if (!read) {
      refuse(
          fmt::format("cannot resume from '{}', line {}: {}", name_, number, read.error().message));
    }
  }
  if (!file.is_open() || file.bad()) throw Failure(cannot("read", name_, errno));
  require(file_.cut_to(whole_lines));
}

void TournamentRecord::add(const TournamentSettings& settings, std::uint64_t game,
                           Schedule::Fixture fixture, const PlayedGame& played) {
  std::string line =
      RecordLines(settings.geometry, settings.players[fixture.x], settings.players[fixture.o])
          .line(game + 1, played);
  if (game == 0) {
    Json first = parse_json(line).value_or(Json());
    first["tournament"] = json_of(settings);
    line = json_line(first);
  }
  require(file_.append(line));
}

}  // namespace noughts
