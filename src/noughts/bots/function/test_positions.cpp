#include "noughts/bots/function/test_positions.hpp"

#include <algorithm>
#include <array>

#include "noughts/search/analyser.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {
namespace {

// A position with more free cells is accepted without being solved.
constexpr int most_free_cells = 5;

// Plays random moves that complete no line until `free_cells` are left, or no such move is.
Position late_position(const Geometry& geometry, int free_cells, Rng& rng) {
  Position position;
  while (count(geometry.free(position)) > free_cells) {
    const Cells free = geometry.free(position);
    const Cells quiet = free & ~geometry.winning_cells(position.mover, free);
    if (quiet == 0) break;
    position = position.after(draw_move(any_of(quiet), rng).cell);
  }
  return position;
}

// Whether the mover has `own` winning cells and its opponent has `theirs`, and the only best move
// is to win, or else to block.
bool is_clear_cut(const Geometry& geometry, Analyser& analyser, Position position, int own,
                  int theirs) {
  const Cells free = geometry.free(position);
  const Cells wins = geometry.winning_cells(position.mover, free);
  const Cells blocks = geometry.winning_cells(position.waiter, free);
  if (count(wins) != own || count(blocks) != theirs || (wins & blocks) != 0) return false;
  if (count(free) > most_free_cells) return true;
  const Result<Appraisal> appraisal = analyser.appraise(position);
  return appraisal && appraisal->cells_worth(appraisal->best().value) == (own > 0 ? wins : blocks);
}

// On a board that has too few clear-cut positions, the last one that was tried is used instead.
std::vector<Position> test_positions(const Geometry& geometry, int wanted, bool both_threaten) {
  constexpr int tries = 300;
  Analyser analyser(geometry);
  Rng rng(0);
  std::vector<Position> found;
  for (int index = 0; index < wanted; ++index) {
    // The side to move alternates with the parity of the free cells. With one threat, two positions
    // in which the mover can win alternate with two in which it must block.
    const int own = both_threaten || index % 4 < 2 ? 1 : 0;
    const std::array threats{own, both_threaten ? 1 : 1 - own};
    Position position;
    for (int attempt = 0; attempt < tries; ++attempt) {
      const int free_cells = index % 2 == 1 ? 4 : 3 + (2 * static_cast<int>(rng.below(2)));
      position = late_position(geometry, free_cells, rng);
      if (std::ranges::count(found, position) == 0 &&
          is_clear_cut(geometry, analyser, position, threats[0], threats[1]) &&
          is_clear_cut(geometry, analyser, {position.waiter, position.mover}, threats[1],
                       threats[0])) {
        break;
      }
    }
    found.push_back(position);
  }
  return found;
}

}  // namespace

std::vector<Position> positions_with_one_threat(const Geometry& geometry) {
  return test_positions(geometry, 28, false);
}

std::vector<Position> positions_with_two_threats(const Geometry& geometry) {
  return test_positions(geometry, 16, true);
}

}  // namespace noughts
