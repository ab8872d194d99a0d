#include "noughts/search/analyser.hpp"

#include <gmock/gmock.h>

#include <future>

#include "model.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/search/solver.hpp"
#include "noughts/strategy/perfect.hpp"

namespace noughts {
namespace {

using model::board;

void expect_appraised(const Geometry& geometry, Position position, const Appraisal& truth) {
  const Appraisal got = Analyser(geometry).appraise(position).value();
  EXPECT_TRUE(got.has_distances);
  ASSERT_EQ(got.moves.size(), truth.moves.size());
  for (std::size_t index = 0; index < truth.moves.size(); ++index) {
    ASSERT_EQ(got.moves[index].cell, truth.moves[index].cell);
    ASSERT_EQ(got.moves[index].outcome, truth.moves[index].outcome) << to_text(geometry, position);
  }
}

TEST(Analyser, AgreesWithPlainMinimaxOnLatePositions) {
  Rng rng(1);
  for (const Geometry& geometry : {Geometry(), board(5, 4, 4), board(6, 5, 4), board(8, 8, 5)}) {
    model::PlainMinimax plain(geometry);
    for (int sample = 0; sample < 45; ++sample) {
      const Position position =
          model::random_position(geometry, geometry.size() - 1 - (sample % 9), rng);
      Appraisal truth;
      for (const Cell cell : EachCell(geometry.free(position))) {
        truth.moves.push_back({cell, plain.outcome_of_move(position, cell)});
      }
      expect_appraised(geometry, position, truth);
    }
  }
}

TEST(Analyser, AndPerfectAgreeWithAlphaBetaFromTheFirstMove) {
  Rng rng(2);
  for (const Geometry& geometry :
       {board(4, 4, 3), board(4, 4, 4), board(5, 3, 3), board(2, 8, 3), board(13, 1, 2)}) {
    const Minimax minimax(geometry);
    const Perfect perfect(geometry);
    for (int sample = 0; sample < 200; ++sample) {
      const Position position = model::random_position(geometry, sample % 10, rng);
      const Appraisal truth = minimax.appraise(position);
      expect_appraised(geometry, position, truth);
      ASSERT_EQ(cells_of(perfect.choose(position)), truth.best_cells())
          << to_text(geometry, position);
    }
  }
}

TEST(Analyser, StatesItsLimitWhereTheAnswerIsOutOfReach) {
  const Result<Appraisal> got = Analyser(board(8, 8, 5)).appraise({});
  ASSERT_FALSE(got);
  EXPECT_THAT(got.error().message, testing::HasSubstr("1,000,000"));
  EXPECT_EQ(got.error().remedy, Error::Remedy::solve);
}

TEST(Analyser, AnswersAsANewOneWouldWhateverItWasAskedBefore) {
  const Geometry geometry = board(7, 5, 4);
  Analyser analyser(geometry);
  // A table that was kept would bring the distances within the budget.
  for (int round = 0; round < 2; ++round) EXPECT_FALSE(analyser.appraise({})->has_distances);
  EXPECT_TRUE(analyser.appraise(model::position("XXX....OOO"))->has_distances);
}

TEST(Analyser, GivesValuesAloneWhereDistancesCostTooMuch) {
  const Geometry geometry = board(7, 5, 4);
  const Appraisal got = Analyser(geometry).appraise({}).value();
  ASSERT_FALSE(got.has_distances);
  for (const auto& [cell, outcome] : got.moves) EXPECT_EQ(outcome.plies, 0);
  for (const Cell cell : {0, 9, 17}) {
    EXPECT_EQ(opposite(got.of(cell).value), solve(geometry, Position{}.after(cell)).value);
  }
}

TEST(Perfect, ChoosesAsTheAnalyserWouldOnAnyNumberOfThreads) {
  const Geometry geometry = board(5, 5, 4);
  const Perfect perfect(geometry);
  std::vector<std::future<void>> threads(6);
  for (std::uint64_t seed = 0; std::future<void> & thread : threads) {
    thread = std::async(std::launch::async, [&, rng = Rng(seed++)]() mutable {
      Analyser analyser(geometry);
      for (int sample = 0; sample < 20; ++sample) {
        const Position position = model::random_position(geometry, 4 + (sample % 10), rng);
        EXPECT_EQ(cells_of(perfect.choose(position)), analyser.appraise(position)->best_cells());
      }
    });
  }
  for (std::future<void>& thread : threads) thread.get();
}

TEST(Perfect, FinishesAWonGameInTheAnnouncedNumberOfMoves) {
  const Geometry geometry = board(9, 3, 3);
  const Perfect perfect(geometry);
  Rng rng(3);
  Position position;
  while (geometry.status(position) == Status::ongoing) {
    position = position.after(draw_move(perfect.choose(position), rng).cell);
  }
  EXPECT_EQ(geometry.status(position), Status::x_won);
  EXPECT_EQ(position.plies(), Analyser(geometry).appraise({})->best().plies);
}

}  // namespace
}  // namespace noughts
