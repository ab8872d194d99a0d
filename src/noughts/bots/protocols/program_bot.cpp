#include "noughts/bots/protocols/program_bot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "noughts/base/text.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/read/cell_names.hpp"

namespace noughts {

ProgramBot::ProgramBot(const std::vector<std::string>& command, const BotOptions& options)
    : options_(options),
      channel_({.words = command, .setting = "NOUGHTS_BOARD=" + to_text(options.geometry)},
               options.stop) {}

OrFault<std::string> ProgramBot::ask_for_move(std::string_view request,
                                              const Channel::Recogniser& is_answer) {
  const Seconds limit =
      options_.move_time + (channel_.is_open() ? Seconds(0) : options_.start_time);
  return channel_.ask(request, limit, is_answer);
}

OrFault<Cell> ProgramBot::legal_move(const Game& game, std::span<const std::string_view> words) {
  CellName name;
  for (const std::string_view word : words) name.push_back(parse_number<int>(word).value_or(-1));
  const std::optional cell = find_cell(name, 0, game.geometry());
  if (cell && !contains(game.position().taken(), *cell)) return *cell;
  return channel_.fail(Fault::Kind::illegal_move,
                       fmt::format("answered {}, which is {}",
                                   quoted_excerpt(fmt::format("{}", fmt::join(words, " "))),
                                   cell ? "taken" : "no cell of the board"));
}

bool ProgramBot::is_integer(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  return !word.empty() && consists_of(word, "0123456789");
}

}  // namespace noughts
