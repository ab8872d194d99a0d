#include "noughts/championship/match_log.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>
#include <utility>

#include "noughts/base/json.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/faults.hpp"

namespace noughts {

Result<void> MatchLog::add(const std::string& peer, const HostDialogue& match) {
  const Score& score = match.score();
  const Ending ending = match.ending().value_or(Ending::hung_up);
  // Someone who has won the flag may come back with it as a name.
  const std::optional<std::string>& given = match.name();
  const Json name = given ? Json(replace_all(*given, flag_, "(the flag)")) : Json();
  Json line{{"time", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
            {"peer", peer},
            {"name", name},
            {"rounds", score.games()},
            {"score", score.points()},
            {"server_score", score.reversed().points()},
            {"won", ending == Ending::finished && score.wins > score.losses},
            {"ending", name_of(ending)}};
  if (const auto& fault = match.fault())
    line["fault"] = fault_headline(fault->first, fault->second);
  const Result<void> written = file_.append(json_line(line));
  const bool was_failing = std::exchange(failing_, !written);
  return was_failing ? Result<void>() : written;
}

}  // namespace noughts
