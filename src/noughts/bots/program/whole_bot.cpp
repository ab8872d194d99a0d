#include "noughts/bots/program/whole_bot.hpp"

#include "noughts/base/failure.hpp"

namespace noughts {

TimeBudget budget_for(const BotOptions& options) {
  const Seconds budget = options.times.budget.value_or(Seconds(600));
  return {.move_time = options.times.move,
          .start_time = options.times.start,
          .budget = budget,
          .ends = deadline_after(budget),
          .stop = options.stop_making};
}

namespace {

// Makes the attempt. Only an error that the program has caused is returned, and any other is
// thrown.
Result<WholeBot> make_attempt(const Attempt& one) {
  Result<WholeBot> bot = attempt(one.open);
  if (bot) return bot;
  Error& error = bot.error();
  if (error.cause != Error::Cause::input || error.remedy == Error::Remedy::budget)
    throw Failure(error);
  if (!one.file.empty()) error.message.insert(0, one.file + ": ");
  return bot;
}

}  // namespace

WholeBot first_with_a_game(const std::vector<Attempt>& attempts) {
  std::optional<Result<WholeBot>> first_trouble;
  std::optional<Error> unplayed_file;
  WholeBot for_two;
  for (const Attempt& each : attempts) {
    Result<WholeBot> bot = make_attempt(each);
    if (!bot && !each.file.empty() && !unplayed_file) unplayed_file = bot.error();
    const std::optional program = bot ? bot->program : std::nullopt;
    if (program && program->has_a_computer()) return *bot;
    if (for_two.program) continue;
    if (program && !program->broken) {
      for_two = std::move(*bot);
    } else if (!first_trouble && (!bot || program)) {
      first_trouble = std::move(bot);
    }
  }
  if (first_trouble && (*first_trouble || !for_two.program)) return require(*first_trouble);
  // The file that could not be played may be the one with the computer player.
  if (for_two.program && unplayed_file) {
    for_two.program->why_no_computer = unplayed_file;
    for_two.program->surely_has_no_computer = false;
  }
  return for_two;
}

}  // namespace noughts
