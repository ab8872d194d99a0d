#include "noughts/strategy/habits.hpp"

#include <algorithm>

namespace noughts {
namespace {

// How many moves' worth of weight each fallback has.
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

Habits::Habits(const Book& book)
    : book_(&book), nodes_(book.nodes().size()), moves_(book.moves().size()) {}

void Habits::observe(Id node, Id move) {
  const Book::Node& from = book_->nodes()[node];
  if (nodes_[node].seen >= well_known) {
    const double lately =
        ((1 - short_memory_doubt) * moves_[move].lately) + (short_memory_doubt / from.move_count);
    odds_of_change_ = std::max(1.0, odds_of_change_ * luck_discount * lately / chance(node, move));
  }
  for (Id each = from.first_move; each < from.first_move + from.move_count; ++each) {
    moves_[each].lately *= 1 - short_memory_rate;
  }
  moves_[move].lately += short_memory_rate;
  ++moves_[move].seen;
  ++moves_[book_->moves()[move].pool].seen_in_pool;
  ++nodes_[node].seen;
  for (const Id image : from.images) ++nodes_[image].seen_in_images;
}

double Habits::chance(Id node, Id move) const {
  const Book::Move& facts = book_->moves()[move];
  const double at_random = 1.0 / book_->nodes()[node].move_count;
  const double in_pool = moves_[facts.pool].seen_in_pool;
  const double in_images = ((in_pool / facts.twins) + (weight_of_random * at_random)) /
                           (nodes_[node].seen_in_images + weight_of_random);
  return (moves_[move].seen + (weight_of_images * in_images)) /
         (nodes_[node].seen + weight_of_images);
}

double Habits::evidence(Id node) const {
  const AtNode& counts = nodes_[node];
  return counts.seen + std::min<double>(counts.seen_in_images - counts.seen, weight_of_images);
}

bool Habits::are_outdated() const { return odds_of_change_ > convincing_odds; }

}  // namespace noughts
