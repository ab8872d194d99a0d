#include "noughts/api/detail/entrants.hpp"

#include <fmt/format.h>

#include "noughts/base/failure.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/players/registry.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts::api {
namespace {

Entrant callers_own(const PlayerSpec& spec, const Geometry& board) {
  if (spec.policy && spec.policy->geometry() != board) {
    refuse(fmt::format("{} plays on {}, not on {}", spec.name, to_text(spec.policy->geometry()),
                       to_text(board)));
  }
  Entrant entrant = spec.policy ? Entrant::of(spec.policy) : Entrant{spec.make_player};
  entrant.name = spec.name;
  entrant.is_outside = !spec.policy;
  return entrant;
}

}  // namespace

Entrant entrant_for(const PlayerSpec& spec, const Geometry& board, const BotSettings& settings,
                    const std::stop_token& stop) {
  BotOptions options{.geometry = board,
                     .start_time = checked_time(settings.start_time),
                     .whole_games = settings.whole_games,
                     .stop = stop,
                     .stop_making = stop};
  if (settings.move_time) {
    options.move_time = checked_time(*settings.move_time);
    options.think_time = options.move_time / 2;
  }
  Entrant entrant = spec.policy || spec.make_player ? callers_own(spec, board)
                                                    : require(find_entrant(spec.name, options));
  for (SharedPolicy* policy : {&entrant.policy, &entrant.book}) {
    if (*policy) *policy = watched(*policy, [stop] { throw_if_stopped(stop); });
  }
  return entrant;
}

// An outside bot may remember whatever it promises, and is dear to start.
Competitor competitor_for(const Entrant& entrant) {
  return {
      .make_player = entrant.make_player,
      .plays_in_order = entrant.is_outside || entrant.move_depends() == Player::Depends::on_match};
}

Game replayed(const Geometry& board, const GameRecord& record) {
  Game game(board);
  for (const Cell cell : record.moves()) game.play(cell);
  return game;
}

void add_forfeit(Forfeits& forfeits, const Geometry& board, const PlayedGame& game) {
  if (++forfeits.count == 1 && game.fault)
    forfeits.first = {*game.fault, replayed(board, game.record)};
}

std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed) {
  return seed ? *seed : system_seed() % 1'000'000'000;
}

Seconds checked_time(Seconds time) {
  if (time > Seconds(0) && time <= longest_wait) return time;
  refuse(fmt::format("a time must be above 0 and at most {:.0f} s, not {:g}", longest_wait.count(),
                     time.count()));
}

}  // namespace noughts::api
