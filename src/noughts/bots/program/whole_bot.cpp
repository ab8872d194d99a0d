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
  for (const auto& [file, open] : attempts) {
    Result<WholeBot> bot = attempt(open);
    if (!bot &&
        (bot.error().cause != Error::Cause::input || bot.error().remedy == Error::Remedy::budget))
      return require(bot);
    if (!bot && !file.empty()) bot.error().message.insert(0, file + ": ");
    const std::optional program = bot ? bot->program : std::nullopt;
    if (program && !program->broken) return *bot;
    if (!first_trouble && (!bot || program)) first_trouble = std::move(bot);
  }
  return first_trouble ? require(*first_trouble) : WholeBot{};
}

}  // namespace noughts
