#include "noughts/search/minimax.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace noughts {
namespace {

// A win scores one more than the cells that it leaves free, so a score belongs to the position
// and not to the way there. A loss is the negative and a draw is 0.
constexpr int top_score = Minimax::max_board_size + 1;

// An entry of the table fits in one atomic word, and has the whole position as its key. So threads
// need no lock, and a hit is never false.
struct MinimaxEntry {
  std::uint16_t mover;
  std::uint16_t waiter;
  std::int8_t at_least;
  std::int8_t at_most;
  std::uint16_t used;
};

std::size_t table_size(const Geometry& geometry) {
  return std::size_t{1} << std::min(geometry.size() + 5, 20);
}

}  // namespace

Minimax::Minimax(const Geometry& geometry) : geometry_(geometry), table_(table_size(geometry)) {}

Outcome Minimax::outcome(Position position) const {
  if (geometry_.has_line(position.waiter)) return {.value = Value::loss, .plies = 0};
  const int free = count(geometry_.free(position));
  const int score = search(position, -top_score, top_score);
  if (score == 0) return {.value = Value::draw, .plies = free};
  return {.value = score > 0 ? Value::win : Value::loss, .plies = free + 1 - std::abs(score)};
}

Appraisal Minimax::appraise(Position position) const {
  Appraisal appraisal;
  for (const Cell cell : EachCell(geometry_.free(position))) {
    const Outcome reply = outcome(position.after(cell));
    appraisal.moves.push_back({cell, {.value = opposite(reply.value), .plies = reply.plies + 1}});
  }
  return appraisal;
}

// Requires a position without a line. A result between `alpha` and `beta` is exact; one at or
// below `alpha` is an upper bound, and one at or above `beta` a lower bound.
int Minimax::search(Position position, int alpha, int beta) const {
  const Cells free = geometry_.free(position);
  if (geometry_.winning_cells(position.mover, free) != 0) return count(free);
  if (!several(free)) return 0;
  const Cells threats = geometry_.winning_cells(position.waiter, free);
  if (several(threats)) return 1 - count(free);

  std::atomic<std::uint64_t>& slot = table_[std::hash<Position>{}(position) & (table_.size() - 1)];
  auto entry = std::bit_cast<MinimaxEntry>(slot.load(std::memory_order_relaxed));
  if (entry.used == 0 || entry.mover != position.mover || entry.waiter != position.waiter) {
    entry = {.mover = static_cast<std::uint16_t>(position.mover),
             .waiter = static_cast<std::uint16_t>(position.waiter),
             .at_least = static_cast<std::int8_t>(1 - count(free)),
             .at_most = static_cast<std::int8_t>(count(free) - 2),
             .used = 1};
  }
  if (entry.at_least >= beta || entry.at_least == entry.at_most) return entry.at_least;
  if (entry.at_most <= alpha) return entry.at_most;
  alpha = std::max<int>(alpha, entry.at_least);
  beta = std::min<int>(beta, entry.at_most);

  int best = -top_score;
  for (const Cell cell : EachCell(threats != 0 ? threats : free)) {
    best = std::max(best, -search(position.after(cell), -beta, -std::max(alpha, best)));
    if (best >= beta) break;
  }
  if (best > alpha) entry.at_least = static_cast<std::int8_t>(best);
  if (best < beta) entry.at_most = static_cast<std::int8_t>(best);
  slot.store(std::bit_cast<std::uint64_t>(entry), std::memory_order_relaxed);
  return best;
}

}  // namespace noughts
