#include "noughts/api/odds.hpp"

#include <fmt/format.h>

#include "noughts/api/check/player_walker.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/api/report/json_parts.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/match/referee.hpp"
#include "noughts/notation/faults.hpp"
#include "noughts/strategy/best_response.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts::api {
namespace {

void require_exact_odds(const Entrant& entrant) {
  const bool learns = entrant.move_depends() == Player::Depends::on_match;
  if (entrant.policy || (entrant.is_outside && !learns)) return;
  refuse(fmt::format("{} {}, so it has no exact odds", entrant.name,
                     learns ? "changes as it learns" : "searches at random"),
         Error::Remedy::sample);
}

[[noreturn]] void refuse_faulty(const Entrant& entrant, const std::pair<Fault, Game>& fault) {
  throw Failure(error_of("a faulty bot has no odds: " + entrant.name, fault.first, fault.second));
}

[[noreturn]] void refuse_varying(const Entrant& entrant) {
  refuse(entrant.name +
             " varies: it gave different moves in the same position, and asking cannot show its "
             "exact chances",
         Error::Remedy::sample);
}

// The games of a bot against `opponent`. Odds are exact only if the bot has one legal move in each
// position, so any other bot is refused.
GameGraph fixed_play_of(const Entrant& entrant, Mark side, const GameGraph::Opponent& opponent,
                        PlayerWalker& walker) {
  WalkedSide walked = walker.walk_side(entrant, side, opponent);
  if (const std::optional fault = first_fault_of(walked.graph)) refuse_faulty(entrant, *fault);
  if (walked.graph.varies()) refuse_varying(entrant);
  if (!walked.why_inexact.empty()) {
    refuse(fmt::format("{} has no exact odds: {}", entrant.name, walked.why_inexact),
           Error::Remedy::sample);
  }
  return std::move(walked.graph);
}

Odds odds_of_bot(const Entrant& bot, Mark side, const Policy& opponent, PlayerWalker& walker,
                 const std::stop_token& stop) {
  const auto replies = [&](Position position) {
    return cells_of(checked_choice(opponent, position));
  };
  return odds_against(fixed_play_of(bot, side, replies, walker), opponent, stop);
}

// Two bots that do not vary always play the same game. Play it once, and then walk each bot along
// it, to see that neither varies.
Odds odds_of_bots(const Entrant& x, const Entrant& o, const Geometry& board, PlayerWalker& walker,
                  const std::stop_token& stop) {
  const std::optional played =
      play_game(board, *x.make_player(), *o.make_player(), walker.rng(), stop);
  if (!played) throw Failure(interruption());
  const Game game = replayed(Game(board), played->record);
  if (played->fault)
    refuse_faulty(game.position().to_move() == Mark::x ? x : o, {*played->fault, game});

  const auto replies = [&](Position position) {
    const int ply = position.plies();
    const bool on_course =
        ply < game.position().plies() && game.rewound_to(ply).position() == position;
    return only(on_course ? game.record().moves()[ply] : lowest(board.free(position)));
  };
  for (const Mark side : {Mark::x, Mark::o}) {
    const Entrant& bot = side == Mark::x ? x : o;
    const GameGraph graph = fixed_play_of(bot, side, replies, walker);
    if (graph.game_along(graph.way_to(graph.size() - 1)).record() != game.record())
      refuse_varying(bot);
  }
  Odds odds;
  odds.of(game.status()) = 1;
  return odds;
}

std::optional<Fraction> ceiling_against(const Entrant& opponent, Mark side) {
  if (!opponent.policy || opponent.policy->geometry().size() > BestResponse::max_board_size)
    return std::nullopt;
  return BestResponse(*opponent.policy).expected_points(side);
}

}  // namespace

Result<OddsReport> odds(const OddsRequest& request, const Control& control) {
  return attempt([&] {
    const std::vector entrants = entrants_to_walk({request.x, request.o}, request.board,
                                                  request.bots, control.stop, request.walk);
    const Entrant& x = entrants[0];
    const Entrant& o = entrants[1];
    require_exact_odds(x);
    require_exact_odds(o);
    require_side(x, Mark::x);
    require_side(o, Mark::o);
    PlayerWalker walker(WalkGoal::odds, request.board, request.walk, request.seed, control);
    const auto chances = [&] {
      if (x.policy && o.policy) return walker.odds(x, o);
      if (o.policy) return odds_of_bot(x, Mark::x, *o.policy, walker, control.stop);
      if (x.policy) return odds_of_bot(o, Mark::o, *x.policy, walker, control.stop);
      return odds_of_bots(x, o, request.board, walker, control.stop);
    };
    return OddsReport{.x = x.name,
                      .o = o.name,
                      .odds = chances(),
                      .x_ceiling = ceiling_against(o, Mark::x),
                      .o_ceiling = ceiling_against(x, Mark::o)};
  });
}

std::string to_json(const OddsReport& report) {
  Json json = json_of(report.odds);
  if (report.x_ceiling) json["x_ceiling"] = report.x_ceiling->get_str();
  if (report.o_ceiling) json["o_ceiling"] = report.o_ceiling->get_str();
  return json_line(json);
}

}  // namespace noughts::api
