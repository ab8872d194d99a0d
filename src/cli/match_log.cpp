#include "cli/match_log.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "cli/fault_report.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {

void MatchLog::add(const std::string& peer, const HostDialogue& match) {
  const Score& score = match.score();
  const Ending ending = match.ending().value_or(Ending::hung_up);
  // Someone who has won the flag may come back with it as a name.
  const std::optional<std::string>& given = match.name();
  const Json name = given ? Json(replace_all(*given, flag_, "(the flag)")) : Json();
  Json line = Json::object({{"time", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
                            {"peer", peer},
                            {"name", name},
                            {"rounds", score.games()},
                            {"score", score.points()},
                            {"server_score", score.reversed().points()},
                            {"won", ending == Ending::finished && score.wins > score.losses},
                            {"ending", name_of(ending)}});
  if (const auto& fault = match.fault())
    line.set("fault", fault_headline(fault->first, fault->second));
  const Result<void> written = file_.append(line.text());
  if (!written && !failing_ && !quiet_)
    complain(written.error().message + "; play goes on, unlogged");
  failing_ = !written;
}

}  // namespace noughts::cli
