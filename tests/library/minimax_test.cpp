#include "noughts/search/minimax.hpp"

#include <gtest/gtest.h>

#include "model.hpp"

namespace noughts {
namespace {

TEST(Minimax, AgreesWithPlainMinimaxOnEveryPositionOfSmallBoards) {
  for (const Geometry& geometry :
       {Geometry(), model::board(4, 3, 3), model::board(5, 1, 2), model::board(1, 1, 1)}) {
    const Minimax minimax(geometry);
    model::PlainMinimax plain(geometry);
    for (const Position position : model::all_positions(geometry)) {
      ASSERT_EQ(minimax.outcome(position), plain.outcome(position));
    }
  }
}

TEST(Minimax, AgreesOnSamplesOfFourByFour) {
  Rng rng(1);
  for (const Geometry& geometry : {model::board(4, 4, 3), model::board(4, 4, 4)}) {
    const Minimax minimax(geometry);
    model::PlainMinimax plain(geometry);
    for (int sample = 0; sample < 60; ++sample) {
      const Position position = model::random_position(geometry, 7 + (sample % 3), rng);
      ASSERT_EQ(minimax.outcome(position), plain.outcome(position));
    }
  }
}

TEST(Outcome, PrefersQuickWinsAndSlowLosses) {
  EXPECT_GT((Outcome{Value::win, 1}), (Outcome{Value::win, 3}));
  EXPECT_GT((Outcome{Value::win, 9}), (Outcome{Value::draw, 1}));
  EXPECT_GT((Outcome{Value::draw, 1}), (Outcome{Value::loss, 8}));
  EXPECT_GT((Outcome{Value::loss, 4}), (Outcome{Value::loss, 2}));
}

}  // namespace
}  // namespace noughts
