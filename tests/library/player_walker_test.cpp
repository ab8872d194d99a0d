#include "noughts/api/check/player_walker.hpp"

#include <gtest/gtest.h>

#include "noughts/api/entrants.hpp"

namespace noughts::api {
namespace {

std::vector<WalkedSide> walked_sides(const Entrant& entrant, WalkGoal goal) {
  const Control control;
  std::vector<WalkedSide> sides;
  PlayerWalker(goal, {}, {.repeats = 2}, 1, control)
      .walk(entrant, playable_sides(entrant),
            [&](WalkedSide side) { sides.push_back(std::move(side)); });
  return sides;
}

TEST(PlayerWalker, FindsTheSameByReadingAPolicyAndByAsking) {
  const Entrant read = entrant_for("blocker", Geometry(), {}, {});
  Entrant asked = read;
  asked.policy = nullptr;
  asked.is_outside = true;
  const std::vector by_reading = walked_sides(read, WalkGoal::verdict);
  const std::vector by_asking = walked_sides(asked, WalkGoal::verdict);
  ASSERT_EQ(by_asking.size(), 2);
  for (std::size_t side = 0; side < 2; ++side) {
    EXPECT_EQ(by_asking[side].graph.size(), by_reading[side].graph.size());
    EXPECT_EQ(by_asking[side].check.verdict, by_reading[side].check.verdict);
    EXPECT_EQ(by_asking[side].check.odds, by_reading[side].check.odds);
    EXPECT_EQ(by_reading[side].check.games_running, 0);
    EXPECT_GT(by_asking[side].check.games_running, 0);
  }
}

TEST(PlayerWalker, TakesALearnersSafeMovesOnlyForAVerdict) {
  const Entrant learner = entrant_for("learner", Geometry(), {}, {});
  const Control control;
  const auto is_asked = [&](WalkGoal goal) {
    PlayerWalker walker(goal, {}, {.repeats = 1}, 1, control);
    return walker.walk_side(learner, Mark::x).check.sample.has_value();
  };
  EXPECT_FALSE(is_asked(WalkGoal::verdict));
  EXPECT_TRUE(is_asked(WalkGoal::frequencies));
}

}  // namespace
}  // namespace noughts::api
