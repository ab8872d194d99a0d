#include "noughts/championship/match_log.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>
#include <utility>

#include "noughts/base/json.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/faults.hpp"

namespace noughts {

Result<void> MatchLog::add(const std::string& peer, const HostDialogue& match) {
  const Score& score = match.score();
  const MatchEnding ending = match.ending().value_or(MatchEnding::hung_up);
  // Someone who has won the flag may come back with it as a name.
  const std::optional<std::string>& given = match.name();
  const Json name = given ? Json(replace_all(*given, flag_, "(the flag)")) : Json();
  Json line{{"time", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
            {"peer", peer},
            {"name", name},
            {"rounds", score.games()},
            {"score", score.points()},
            {"server_score", score.reversed().points()},
            {"won", match.has_won()},
            {"ending", name_of(ending)}};
  if (const auto& fault = match.fault())
    line["fault"] = fault_headline(fault->first, fault->second);
  constexpr std::size_t most_kept = 20'000;
  kept_.size() < most_kept ? kept_.push_back(json_line(line)) : static_cast<void>(++dropped_);
  const Result<void> written = write_kept(Clock::now());
  const bool was_failing = std::exchange(failing_, !written);
  return was_failing ? Result<void>() : written;
}

Result<void> MatchLog::finish() {
  if (write_kept(deadline_after(Seconds(1))) && dropped_ == 0) return {};
  return failure(fmt::format("{} could not be logged", counted(kept_.size() + dropped_, "result")));
}

Result<void> MatchLog::write_kept(Deadline until) {
  for (; !kept_.empty(); kept_.pop_front()) {
    if (Result<void> written = file_.append(kept_.front(), [&] { return Clock::now() < until; });
        !written)
      return written;
  }
  return {};
}

}  // namespace noughts
