#include "noughts/strategy/habits.hpp"

#include <algorithm>

namespace noughts {
namespace {

// In `chance`, the mirror images' estimate and random play each count as this many observed moves.
constexpr double weight_of_images = 8;
constexpr double weight_of_random = 1;

// A change shows as a run of moves that a short memory predicts better than the long one (a CUSUM
// test). Only well-known positions count, and slight gains are discounted as luck.
constexpr float well_known = 15;
constexpr float short_memory_rate = 0.25;
constexpr double short_memory_doubt = 0.1;
constexpr double luck_discount = 0.95;
constexpr double convincing_odds = 1e5;

}  // namespace

void Habits::observe(Id node, Id move) {
  const SafeMoves::Node& from = safe_moves_->nodes()[node];
  if (seen_at_.get(node) >= well_known) {
    const double lately = ((1 - short_memory_doubt) * moves_.get(move).lately) +
                          (short_memory_doubt / from.move_count);
    odds_of_change_ = std::max(1.0, odds_of_change_ * luck_discount * lately / chance(node, move));
  }
  for (auto& each : moves_.between(from.first_move, from.first_move + from.move_count)) {
    each.value.lately *= 1 - short_memory_rate;
  }
  moves_[move].lately += short_memory_rate;
  ++moves_[move].seen;
  ++seen_in_pool_[safe_moves_->moves()[move].pool];
  ++seen_at_[node];
  ++seen_in_images_[std::ranges::min(from.images)];
}

float Habits::seen_in_images(Id node) const {
  return seen_in_images_.get(std::ranges::min(safe_moves_->nodes()[node].images));
}

double Habits::chance(Id node, Id move) const {
  const SafeMoves::MoveInfo& facts = safe_moves_->moves()[move];
  const double at_random = 1.0 / safe_moves_->nodes()[node].move_count;
  const double in_pool = seen_in_pool_.get(facts.pool);
  const double in_images = ((in_pool / facts.twins) + (weight_of_random * at_random)) /
                           (seen_in_images(node) + weight_of_random);
  return (moves_.get(move).seen + (weight_of_images * in_images)) /
         (seen_at_.get(node) + weight_of_images);
}

double Habits::evidence(Id node) const {
  const float seen = seen_at_.get(node);
  return seen + std::min<double>(seen_in_images(node) - seen, weight_of_images);
}

bool Habits::are_outdated() const { return odds_of_change_ > convincing_odds; }

}  // namespace noughts
