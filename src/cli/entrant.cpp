#include "cli/entrant.hpp"

#include "cli/failure.hpp"
#include "noughts/bots/bots.hpp"
#include "noughts/match/referee.hpp"

namespace noughts::cli {

Result<Entrant> find_entrant(const std::string& name, const Arguments& arguments,
                             const std::stop_token& stop) {
  BotOptions options{
      .geometry = arguments.takes("--board") ? arguments.board() : Geometry(),
      .move_time = arguments.seconds("--move-time"),
      .start_time = arguments.seconds("--start-time"),
      .whole_games = arguments.takes("--whole-games") && arguments.has("--whole-games"),
      .stop = stop};
  if (arguments.has("--move-time")) options.think_time = options.move_time / 2;
  if (!names_a_bot(name)) {
    return find_player(name, options.geometry, stop).map([&](const BuiltInPlayer& player) {
      return Entrant{player, name};
    });
  }
  return find_bot(name, options).map([&](const Bot& bot) {
    return Entrant{{bot.make_player},
                   name,
                   true,
                   bot.plays_whole_games || options.whole_games,
                   bot.convention};
  });
}

Entrant entrant_for(const std::string& option, const Arguments& arguments,
                    const std::stop_token& stop) {
  return require(find_entrant(arguments.text(option), arguments, stop));
}

Subject subject_for(const Entrant& entrant, Rng& rng) {
  const auto player = std::make_shared<std::unique_ptr<Player>>(entrant.make_player());
  Subject subject{.ask = [player, &rng](Game game) { return take_turn(**player, game, rng); },
                  .is_ready = (*player)->get_ready()};
  if (entrant.plays_whole_games)
    subject.restart = [player, make = entrant.make_player] { *player = make(); };
  return subject;
}

}  // namespace noughts::cli
