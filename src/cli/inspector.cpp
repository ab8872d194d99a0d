#include "cli/inspector.hpp"

#include <fmt/core.h>

#include "cli/failure.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

template <typename Value>
Value within_reach(Result<Value> result) {
  if (!result)
    refuse(result.error().message + "; sample with 'noughts match', or raise --max-positions");
  return std::move(*result);
}

}  // namespace

std::size_t position_limit(const Arguments& arguments, bool slow) {
  constexpr std::size_t slow_default = 5000;
  return slow && !arguments.has("--max-positions")
             ? slow_default
             : arguments.number("--max-positions", 1, 1'000'000'000);
}

Inspector::Inspector(const Arguments& arguments, const Geometry& geometry, std::stop_token stop)
    : geometry_(geometry),
      plan_{.most_asks_per_position = arguments.number("--repeats", 1),
            .position_limit = position_limit(arguments, false),
            .stop = std::move(stop)},
      limit_when_slow_(position_limit(arguments, true)),
      rng_(arguments.seed()) {
  if (arguments.has("--budget")) plan_.budget = arguments.seconds("--budget");
}

Survey Inspector::survey(const Entrant& entrant, Mark side, const SharedPolicy& opponent) {
  Progress progress;
  progress.show("Starting " + printable(entrant.name));
  SurveyPlan plan = plan_;
  if (opponent)
    plan.opponent = [&](Position position) { return cells_of(opponent->choose(position)); };
  plan.on_progress = [&](std::uint64_t positions, std::uint64_t answers) {
    if (!progress.due() && answers > 0) return;
    progress.show(fmt::format("As {}: {}, {} from {}", letter(side), counted(positions, "position"),
                              counted(answers, "answer"), printable(entrant.name)));
  };
  Survey found = within_reach(noughts::survey(subject_for(entrant, rng_), geometry_, side, plan));
  if (plan_.stop.stop_requested()) throw Failure(ExitCode::unfinished, "interrupted");
  return found;
}

SideCheck Inspector::check(const Entrant& entrant, Mark side) {
  if (plan_.stop.stop_requested()) throw Failure(ExitCode::unfinished, "interrupted");
  const SharedPolicy known = entrant.policy ? entrant.policy : entrant.repertoire;
  if (!known) return noughts::check(survey(entrant, side));
  SideCheck result = within_reach(
      noughts::check(*known, side, entrant.is_slow() ? limit_when_slow_ : plan_.position_limit));
  if (!entrant.policy) result.odds.reset();
  return result;
}

}  // namespace noughts::cli
