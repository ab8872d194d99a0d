#include "noughts/game/game.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "model.hpp"
#include "noughts/game/score.hpp"
#include "noughts/game/symmetry.hpp"

namespace noughts {
namespace {

Score count_games(const Game& game) {
  Score score;
  if (game.over()) score.add(game.status(), Mark::x);
  for (Cell cell = 0; cell < game.geometry().size(); ++cell) {
    if (Game next = game; next.play(cell)) score += count_games(next);
  }
  return score;
}

TEST(Geometry, AgreesWithTheModelOnEveryBoard) {
  Rng rng(1);
  for (const Geometry& geometry : model::every_geometry()) {
    const std::vector<Cells> lines = geometry.lines();
    ASSERT_EQ(std::set(lines.begin(), lines.end()).size(), lines.size());
    const Cells line = lines[rng.below(lines.size())];
    const Cells sparse = rng.next() & rng.next();
    for (const Cells sample : {sparse, rng.next(), line, (line & (line - 1)) | (sparse & ~line)}) {
      const Cells own = sample & geometry.all();
      const bool won = model::has_line(geometry, own);
      ASSERT_EQ(geometry.has_line(own), won);
      ASSERT_EQ(std::ranges::any_of(lines, [&](Cells each) { return (each & ~own) == 0; }), won);
      if (won) continue;
      const Cells open = geometry.all() & ~own & ~(rng.next() & rng.next());
      Cells winning = 0;
      for (const Cell cell : EachCell(open)) {
        if (model::has_line(geometry, own | only(cell))) winning |= only(cell);
      }
      ASSERT_EQ(geometry.winning_cells(own, open), winning);
    }
  }
}

TEST(Geometry, RefusesWhatIsNoBoard) {
  EXPECT_FALSE(Geometry::make(0, 3, 3));
  EXPECT_FALSE(Geometry::make(3, 3, -1));
  EXPECT_FALSE(Geometry::make(13, 5, 3));
  EXPECT_FALSE(Geometry::make(65536, 65536, 3));
  EXPECT_FALSE(Geometry::make(3, 3, 4));
}

TEST(Geometry, NamesItsRegions) {
  const Geometry wide = model::board(4, 3, 3);
  EXPECT_EQ(wide.centre(), 0b0000'0110'0000U);
  EXPECT_EQ(wide.corners(), 0b1001'0000'1001U);
  EXPECT_EQ(wide.edges(), 0b0110'1001'0110U);
}

TEST(Game, HasThePublishedNumbersOfPositionsAndGames) {
  EXPECT_EQ(model::all_positions().size(), 5478U);
  EXPECT_EQ(count_games(Game()), (Score{.wins = 131'184, .draws = 46'080, .losses = 77'904}));
}

TEST(Game, NamesAnIllegalMoveAndChangesNothing) {
  Game game;
  for (const Cell cell : {0, 3, 1, 4}) ASSERT_TRUE(game.play(cell));
  EXPECT_EQ(game.play(4).error().message, "cell 4 is taken");
  EXPECT_EQ(game.play(9).error().message, "there is no cell 9; cells run from 0 to 8");
  EXPECT_FALSE(game.play(-1));
  EXPECT_EQ(game.position(), model::position("XX.OO...."));
  ASSERT_TRUE(game.play(2));
  EXPECT_EQ(game.status(), Status::x_won);
  EXPECT_EQ(game.play(5).error().message, "the game is already over");
}

TEST(Symmetry, Leaves765Positions) {
  const std::vector symmetries = Symmetry::all_of({});
  std::set<Position> distinct;
  for (const Position position : model::all_positions())
    distinct.insert(canonical(symmetries, position));
  EXPECT_EQ(distinct.size(), 765U);
}

TEST(Symmetry, MapsLinesToLines) {
  for (const Geometry& geometry :
       {model::board(8, 8, 5), model::board(7, 4, 4), model::board(1, 9, 2)}) {
    const std::vector<Cells> lines = geometry.lines();
    for (const Symmetry& symmetry : Symmetry::all_of(geometry)) {
      std::set<Cells> images;
      for (const Cells line : lines) images.insert(symmetry.map_cells(line));
      EXPECT_EQ(images, std::set(lines.begin(), lines.end()));
    }
  }
}

TEST(Rng, IsXoshiro256PlusPlus) {
  Rng rng(Rng::State{1, 2, 3, 4});
  EXPECT_EQ(rng.next(), 41'943'041U);
  EXPECT_EQ(rng.next(), 58'720'359U);
  EXPECT_EQ(rng.next(), 3'588'806'011'781'223U);
}

TEST(Rng, GivesEachSeedAndStreamItsOwnStart) {
  std::set<std::uint64_t> firsts;
  for (std::uint64_t index = 0; index < 10'000; ++index)
    firsts.insert(Rng(index / 100, index % 100).next());
  EXPECT_EQ(firsts.size(), 10'000U);
}

TEST(Rng, IsFairEvenBelowAHugeBound) {
  // Without rejection, multiples of 3 would come up half the time.
  Rng rng(1);
  std::uint64_t multiples = 0;
  for (int draw = 0; draw < 10'000; ++draw)
    multiples += rng.below(std::uint64_t{3} << 62U) % 3 == 0 ? 1 : 0;
  EXPECT_TRUE(model::is_likely(multiples, 10'000, 1.0 / 3));
}

}  // namespace
}  // namespace noughts
