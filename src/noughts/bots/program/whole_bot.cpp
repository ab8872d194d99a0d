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

WholeBot first_with_a_game(const std::vector<Attempt>& attempts) {
  std::optional<Result<WholeBot>> first_trouble;
  std::optional<WholeBot> for_two;
  std::optional<Error> unplayed_file;
  for (const auto& [file, open] : attempts) {
    Result<WholeBot> bot = attempt(open);
    if (!bot &&
        (bot.error().cause != Error::Cause::input || bot.error().remedy == Error::Remedy::budget))
      return require(bot);
    if (!bot && !file.empty()) {
      bot.error().message.insert(0, file + ": ");
      if (!unplayed_file) unplayed_file = bot.error();
    }
    const std::optional program = bot ? bot->program : std::nullopt;
    if (program && program->has_a_computer()) return *bot;
    if (program && !program->broken) {
      if (!for_two) for_two = std::move(*bot);
    } else if (!first_trouble && (!bot || (program && !for_two))) {
      first_trouble = std::move(bot);
    }
  }
  if (!for_two || !for_two->program || (first_trouble && *first_trouble))
    return first_trouble ? require(*first_trouble) : WholeBot{};
  // The file that could not be played may be the one with the computer player.
  if (unplayed_file) {
    for_two->program->why_no_computer = unplayed_file;
    for_two->program->surely_has_no_computer = false;
  }
  return *for_two;
}

}  // namespace noughts
