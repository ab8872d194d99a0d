#include "noughts/strategy/best_response.hpp"

#include <algorithm>
#include <utility>

#include "noughts/strategy/guards.hpp"

namespace noughts {
namespace {

// What the responder expects from a position when it is to move, and when the opponent is.
struct ExpectedPoints {
  Fraction moving;
  Fraction waiting;
};

class ResponsePlanner {
 public:
  ResponsePlanner(const Policy& opponent, std::unordered_map<Position, Cell>& moves)
      : opponent_(opponent), minimax_(opponent.geometry()), moves_(moves) {}

  const ExpectedPoints& expected(Position position) {
    if (const auto known = known_.find(position); known != known_.end()) return known->second;
    return known_.emplace(position, work_out(position)).first->second;
  }

 private:
  ExpectedPoints work_out(Position position) {
    const Geometry& geometry = opponent_.geometry();
    const Status status = geometry.status(position);
    if (status == Status::draw) return {.moving = ratio(1, 2), .waiting = ratio(1, 2)};
    if (status != Status::ongoing) return {.moving = 0, .waiting = 1};

    // Unsafe moves are followed too, since a policy must answer in any position.
    const Appraisal appraisal = minimax_.appraise(position);
    const Cells safe = safe_moves(appraisal);
    std::pair<Fraction, Outcome> best{-1, {}};
    for (const auto& [cell, outcome] : appraisal.moves) {
      const Fraction& points = expected(position.after(cell)).waiting;
      if (!contains(safe, cell) || points < best.first) continue;
      if (points > best.first || outcome > best.second) {
        best = {points, outcome};
        moves_[position] = cell;
      }
    }

    const Choice choice = checked_choice(opponent_, position);
    Fraction weighted;
    for (const WeightedMove& move : choice) {
      weighted += expected(position.after(move.cell)).moving * move.weight;
    }
    return {.moving = best.first, .waiting = weighted / total_weight(choice)};
  }

  const Policy& opponent_;
  Minimax minimax_;
  std::unordered_map<Position, Cell>& moves_;
  std::unordered_map<Position, ExpectedPoints> known_;
};

}  // namespace

Cells safe_moves(const Appraisal& appraisal) {
  return appraisal.cells_worth(std::min(appraisal.best().value, Value::draw));
}

BestResponse::BestResponse(const Policy& opponent) : Policy(opponent.geometry()) {
  ResponsePlanner planner(opponent, moves_);
  const ExpectedPoints& start = planner.expected({});
  points_as_x_ = start.moving;
  points_as_o_ = start.waiting;
}

Choice BestResponse::choose(Position position) const {
  return {{.cell = moves_.at(position), .rule = "best-response"}};
}

}  // namespace noughts
