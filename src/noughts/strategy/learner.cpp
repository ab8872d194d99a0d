#include "noughts/strategy/learner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace noughts {
namespace {

// How far a little-known position is credited with the opponent's worst reply, so that a few
// unlucky games do not write off a good trap.
constexpr double optimism = 0.25;

}  // namespace

Learner::Learner(std::shared_ptr<const Repertoire> repertoire)
    : repertoire_(std::move(repertoire)),
      habits_(*repertoire_),
      expected_(repertoire_->nodes().size()) {}

Cell Learner::choose(Position position) { return best_move(repertoire_->id_of(position)).cell; }

void Learner::learn(const GameRecord& game, Mark own) {
  Id id = 0;
  for (const Cell cell : game.moves()) {
    const Repertoire::Node& node = repertoire_->nodes()[id];
    const Id move = node.first_move + count(~node.position.taken() & (only(cell) - 1));
    if (node.position.to_move() != own) {
      habits_.observe(id, move);
      for (const Id image : node.images) reconsider(image);
    }
    id = repertoire_->moves()[move].to;
  }
  if (habits_.are_outdated()) *this = Learner(repertoire_);
}

const Repertoire::Move& Learner::best_move(Id node) {
  const Repertoire::Node& from = repertoire_->nodes()[node];
  const auto points = [&](const Repertoire::Move& move) {
    return contains(from.allowed, move.cell) ? points_if_waiting(move.to) : -1;
  };
  const std::span moves = repertoire_->moves().subspan(from.first_move, from.move_count);
  return *std::ranges::max_element(moves, {}, points);
}

double Learner::points_if_moving(Id node) {
  const Status status = repertoire_->nodes()[node].status;
  if (status == Status::ongoing) return points_if_waiting(best_move(node).to);
  return status == Status::draw ? 0.5 : 0;
}

double Learner::points_if_waiting(Id node) {
  std::optional<float>& known = expected_[node];
  if (known) return *known;
  const Repertoire::Node& from = repertoire_->nodes()[node];
  if (from.status != Status::ongoing) return from.status == Status::draw ? 0.5 : 1;
  double mean = 0;
  double best = 0;
  for (Id move = from.first_move; move < from.first_move + from.move_count; ++move) {
    const double points = points_if_moving(repertoire_->moves()[move].to);
    mean += habits_.chance(node, move) * points;
    best = std::max(best, points);
  }
  return known.emplace(mean + ((best - mean) * optimism / std::sqrt(1 + habits_.evidence(node))));
}

// Whatever was worked out from a node is forgotten with it, so a forgotten node ends the climb.
void Learner::reconsider(Id node) {
  if (!std::exchange(expected_[node], std::nullopt)) return;
  for (const Id parent : repertoire_->nodes()[node].parents) {
    for (const Id grandparent : repertoire_->nodes()[parent].parents) reconsider(grandparent);
  }
}

}  // namespace noughts
