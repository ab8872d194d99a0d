#include "noughts/api/check.hpp"

#include <algorithm>

#include "noughts/api/detail/entrants.hpp"
#include "noughts/api/detail/walker.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/strategy/best_response.hpp"

namespace noughts::api {
namespace {

std::map<Mark, Odds> best_odds_on(const Geometry& board, const std::stop_token& stop) {
  if (board.size() > BestResponse::max_board_size) return {};
  const SharedPolicy random = entrant_for("random", board, {}, stop).policy;
  const BestResponse trapper(*random);
  return {{Mark::x, require(exact_odds(trapper, *random))},
          {Mark::o, require(exact_odds(*random, trapper))}};
}

SideCheck missing(Mark side, const Geometry& board, const Error& error) {
  return {.side = side,
          .verdict = Verdict::faulty,
          .complete = false,
          .faults = 1,
          .first_fault =
              std::pair(Fault{.kind = Fault::Kind::crash, .message = error.message}, Game(board))};
}

CheckReport check_one(const PlayerSpec& player, const CheckRequest& request, Walker& walker,
                      const std::stop_token& stop) {
  const Result<Entrant> entrant =
      attempt([&] { return entrant_for(player, request.board, request.bots, stop); });
  if (request.players.size() == 1) require(entrant);
  CheckReport report{.player = player.name};
  for (const Mark side : {Mark::x, Mark::o}) {
    if (request.side.value_or(side) != side) continue;
    report.sides.push_back(entrant ? walker.check(*entrant, side)
                                   : missing(side, request.board, entrant.error()));
  }
  if (entrant) {
    report.convention = entrant->convention();
    report.move_depends = entrant->move_depends();
  }
  return report;
}

}  // namespace

Verdict CheckReport::verdict() const {
  return std::ranges::min_element(sides, {}, &SideCheck::verdict)->verdict;
}

Result<std::vector<CheckReport>> check(const CheckRequest& request, const Control& control,
                                       const std::function<void(const CheckReport&)>& on_report) {
  return attempt([&] {
    const std::map best_odds = best_odds_on(request.board, control.stop);
    Walker walker(request.board, request.walk, request.seed, control);
    std::vector<CheckReport> reports;
    for (const PlayerSpec& player : request.players) {
      reports.push_back(check_one(player, request, walker, control.stop));
      reports.back().best_odds = best_odds;
      if (on_report) on_report(reports.back());
    }
    return reports;
  });
}

}  // namespace noughts::api
