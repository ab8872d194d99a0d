#include "noughts/bots/functions/puzzles.hpp"

#include <algorithm>
#include <array>

#include "noughts/search/analyser.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {
namespace {

enum class Theme : std::uint8_t { win_rather_than_block, block, quiet };

// Random play that makes no line. It may stop short where that cannot be done.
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

bool has_theme(const Geometry& geometry, Position position, Theme theme) {
  const bool can_win = geometry.winning_cells(position.mover, geometry.free(position)) != 0;
  const bool must_block = geometry.winning_cells(position.waiter, geometry.free(position)) != 0;
  return can_win == (theme == Theme::win_rather_than_block) &&
         must_block == (theme != Theme::quiet);
}

// Where the board is too open to solve, a win, else a block, else anything.
Cells good_moves(const Geometry& geometry, Analyser& analyser, Position position) {
  constexpr int most_free_cells = 9;
  const Cells free = geometry.free(position);
  if (count(free) <= most_free_cells) {
    if (const Result<Appraisal> appraisal = analyser.appraise(position))
      return appraisal->cells_worth(appraisal->best().value);
  }
  for (const Cells own : {position.mover, position.waiter}) {
    if (const Cells urgent = geometry.winning_cells(own, free); urgent != 0) return urgent;
  }
  return free;
}

}  // namespace

std::vector<Puzzle> late_puzzles(const Geometry& geometry) {
  constexpr int wanted = 36;
  constexpr int tries = 300;
  constexpr std::array themes{Theme::win_rather_than_block, Theme::block, Theme::quiet};
  Analyser analyser(geometry);
  Rng rng(0);
  std::vector<Puzzle> puzzles;
  for (int index = 0; index < wanted; ++index) {
    Puzzle puzzle;
    for (int attempt = 0; attempt < tries; ++attempt) {
      const int free_cells = (rng.below(2) == 0 ? 3 : 5) + (index % 2);
      puzzle.position = late_position(geometry, free_cells, rng);
      const bool last = attempt + 1 == tries;
      if (!last && (!has_theme(geometry, puzzle.position, themes[index % themes.size()]) ||
                    std::ranges::count(puzzles, puzzle.position, &Puzzle::position) > 0)) {
        continue;
      }
      puzzle.good_moves = good_moves(geometry, analyser, puzzle.position);
      if (2 * count(puzzle.good_moves) <= count(geometry.free(puzzle.position))) break;
    }
    puzzles.push_back(puzzle);
  }
  return puzzles;
}

std::vector<Puzzle> opening_puzzles(const Geometry& geometry) {
  Analyser analyser(geometry);
  std::vector<Puzzle> puzzles;
  for (const Cell cell : EachCell(geometry.all())) {
    const Position position = Position{}.after(cell);
    if (geometry.status(position) == Status::ongoing)
      puzzles.push_back({position, good_moves(geometry, analyser, position)});
  }
  return puzzles;
}

}  // namespace noughts
