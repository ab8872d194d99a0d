#include "noughts/strategy/learner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace noughts {
namespace {

// How far a little-known position is credited with the opponent's worst reply, so that a few
// unlucky games do not write off a good trap.
constexpr double optimism = 0.25;
constexpr float not_known = -1;

}  // namespace

Learner::Learner(std::shared_ptr<const SafeMoves> safe_moves)
    : safe_moves_(std::move(safe_moves)),
      habits_(*safe_moves_),
      expected_(safe_moves_->usual_ranks(), not_known) {}

Cell Learner::choose(Position position) { return best_move(safe_moves_->id_of(position)).cell; }

void Learner::learn(const GameRecord& game, Mark own) {
  Id id = 0;
  for (const Cell cell : game.moves()) {
    const SafeMoves::Node& node = safe_moves_->nodes()[id];
    const Id move = node.first_move + count(~node.position.taken() & (only(cell) - 1));
    if (node.position.to_move() != own) {
      habits_.observe(id, move);
      for (const Id image : node.images) reconsider(image);
    }
    id = safe_moves_->moves()[move].to;
  }
  if (habits_.are_outdated()) *this = Learner(safe_moves_);
}

const SafeMoves::MoveInfo& Learner::best_move(Id node) {
  const SafeMoves::Node& from = safe_moves_->nodes()[node];
  const auto points = [&](const SafeMoves::MoveInfo& move) {
    return contains(from.allowed, move.cell) ? points_if_waiting(move.to) : -1;
  };
  const std::span moves = safe_moves_->moves().subspan(from.first_move, from.move_count);
  return *std::ranges::max_element(moves, {}, points);
}

double Learner::points_if_moving(Id node) {
  const Status status = safe_moves_->nodes()[node].status;
  if (status == Status::ongoing) return points_if_waiting(best_move(node).to);
  return status == Status::draw ? 0.5 : 0;
}

double Learner::points_if_waiting(Id node) {
  const SafeMoves::Node& from = safe_moves_->nodes()[node];
  if (from.status != Status::ongoing) return from.status == Status::draw ? 0.5 : 1;
  if (from.rank >= expected_.size()) expected_.resize(safe_moves_->nodes().size(), not_known);
  if (expected_[from.rank] >= 0) return expected_[from.rank];
  double mean = 0;
  double best = 0;
  for (Id move = from.first_move; move < from.first_move + from.move_count; ++move) {
    const double points = points_if_moving(safe_moves_->moves()[move].to);
    mean += habits_.chance(node, move) * points;
    best = std::max(best, points);
  }
  return expected_[from.rank] = static_cast<float>(
             mean + ((best - mean) * optimism / std::sqrt(1 + habits_.evidence(node))));
}

// Forgets the expected points of a node and of all that lead to it. If a node is already forgotten
// then so are its ancestors, and the climb can stop.
void Learner::reconsider(Id node) {
  const Id rank = safe_moves_->nodes()[node].rank;
  if (rank >= expected_.size() || std::exchange(expected_[rank], not_known) < 0) return;
  for (const Id parent : safe_moves_->nodes()[node].parents) {
    for (const Id grandparent : safe_moves_->nodes()[parent].parents) reconsider(grandparent);
  }
}

}  // namespace noughts
