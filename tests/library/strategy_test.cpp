#include <gmock/gmock.h>

#include <fstream>

#include "model.hpp"
#include "noughts/analysis/odds.hpp"
#include "noughts/strategy/best_response.hpp"
#include "noughts/strategy/catalogue.hpp"

namespace noughts {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string odds_of(std::string_view x, std::string_view o, const Geometry& geometry = {}) {
  const Odds odds = exact_odds(*model::policy(x, geometry), *model::policy(o, geometry)).value();
  return odds.x_wins.get_str() + " " + odds.o_wins.get_str() + " " + odds.draws.get_str();
}

std::string error_of(std::string_view name) { return make_policy(name).error().message; }

TEST(Players, PlayAsThePublishedProgramsDo) {
  const Geometry geometry;
  const SharedPolicy blocker = model::policy("blocker");
  const SharedPolicy clever = model::policy("clever");
  std::ifstream table(TEST_DATA "/published-moves.tsv");
  std::string text;
  std::getline(table, text);
  int rows = 0;
  int ties = 0;
  for (Cell by_blocker = 0, by_clever = 0; table >> text >> by_blocker >> by_clever; ++rows) {
    const Position position = model::position(text);
    ASSERT_EQ(cells_of(blocker->choose(position)), only(by_blocker)) << text;
    const Cells ours = cells_of(clever->choose(position));
    if (ours == only(by_clever)) continue;
    ++ties;
    Cells urgent = geometry.winning_cells(position.mover, geometry.free(position));
    if (urgent == 0) urgent = geometry.winning_cells(position.waiter, geometry.free(position));
    ASSERT_TRUE(contains(urgent, by_clever)) << text;
    ASSERT_EQ(ours, only(lowest(urgent))) << text;
  }
  EXPECT_EQ(rows, 4520);
  EXPECT_EQ(ties, 478);
}

TEST(Players, PerfectTakesAllTheBestMovesAndTrapperOnlySafeOnes) {
  const SharedPolicy perfect = model::policy("perfect");
  const SharedPolicy trapper = model::policy("trapper");
  model::PlainMinimax plain;
  for (const Position position : model::unfinished_positions()) {
    const Outcome outcome = plain.outcome(position);
    Cells best = 0;
    for (const Cell cell : EachCell(Geometry().free(position))) {
      if (plain.outcome_of_move(position, cell) == outcome) best |= only(cell);
    }
    ASSERT_EQ(perfect->choose(position), any_of(best, "minimax"));
    if (outcome.value != Value::loss) {
      ASSERT_EQ(cells_of(trapper->choose(position)) & ~best, 0U);
    }
  }
}

TEST(Odds, AreThoseOfThePublishedExperiment) {
  EXPECT_EQ(odds_of("random", "clever"), "0 92/105 13/105");
  EXPECT_EQ(odds_of("clever", "random"), "23/24 0 1/24");
  EXPECT_EQ(odds_of("clever", "clever"), "0 0 1");
  EXPECT_EQ(odds_of("random", "random"), "737/1260 121/420 8/63");
  EXPECT_EQ(odds_of("trapper", "random"), "191/192 0 1/192");
  EXPECT_EQ(odds_of("random", "trapper"), "0 866/945 79/945");
}

TEST(Odds, GiveBlockerThePublishedScoreAgainstHouse) {
  const Odds as_x = exact_odds(*model::policy("blocker"), *model::policy("house")).value();
  const Odds as_o = exact_odds(*model::policy("house"), *model::policy("blocker")).value();
  const Fraction points = as_x.x_wins + as_o.o_wins + ((as_x.draws + as_o.draws) / 2);
  EXPECT_NEAR(1000 * points.get_d(), 1433.8, 0.05);
}

TEST(Odds, ReachOtherBoardsAndStopAtTheirLimit) {
  EXPECT_THAT(odds_of("random", "random", model::board(4, 3, 3)), testing::EndsWith(" 1/33"));
  const SharedPolicy random = model::policy("random");
  EXPECT_TRUE(exact_odds(*random, *random, 4520));
  EXPECT_FALSE(exact_odds(*random, *random, 4519));
}

TEST(BestResponse, ExpectsWhatItsOddsGive) {
  for (const auto& [name, ceiling] :
       {std::pair{"house", 1704.5}, {"random", 1955.6}, {"blocker", 1500}}) {
    const SharedPolicy opponent = model::policy(name);
    const BestResponse response(*opponent);
    const Odds as_o = exact_odds(*opponent, response).value();
    EXPECT_EQ(as_o.x_wins, 0);
    EXPECT_EQ(response.expected_points(Mark::o), as_o.o_wins + (as_o.draws / 2));
    const Fraction points = response.expected_points(Mark::x) + response.expected_points(Mark::o);
    EXPECT_NEAR(1000 * points.get_d(), ceiling, 0.05);
  }
}

TEST(Chain, SharesOutChancesExactly) {
  // 44% for the block, and a quarter of the rest for each free cell.
  EXPECT_THAT(model::policy("house")->choose(model::position("XOX.X...O")),
              ElementsAre(WeightedMove{6, 29, "block"}, WeightedMove{3, 7, "random"},
                          WeightedMove{5, 7, "random"}, WeightedMove{7, 7, "random"}));
  EXPECT_THAT(model::policy("centre@12.5%,corner")->choose({}),
              ElementsAre(WeightedMove{4, 1, "centre"}, WeightedMove{0, 7, "corner"}));
}

TEST(Chain, ForgivesCaseSpacesAndSpelling) {
  EXPECT_EQ(odds_of("Block, CENTER ,corner@100%,edge", "random"), odds_of("blocker", "random"));
  EXPECT_EQ(odds_of("win@0%", "random"), odds_of("random", "random"));
}

TEST(Chain, NamesWhatIsWrong) {
  EXPECT_EQ(error_of("clevr"), "unknown player 'clevr'; did you mean 'clever'?");
  EXPECT_EQ(error_of("win,blcok"), "unknown rule 'blcok'; did you mean 'block'?");
  EXPECT_THAT(error_of("zzzzzzzz"), HasSubstr("choose from random, blocker"));
  EXPECT_THAT(error_of("win,,block"), HasSubstr("a rule is missing"));
  EXPECT_THAT(error_of("win,"), HasSubstr("a rule is missing"));
  for (const std::string chance :
       {"140%", "-1%", "44", "%", ".%", "", "1.2.3%", "1e1%", "18446744073709551617%"}) {
    EXPECT_THAT(error_of("block@" + chance), HasSubstr("bad chance")) << chance;
  }
  std::string many = "win@1%";
  for (int link = 0; link < 8; ++link) many += ",win@1%";
  EXPECT_THAT(error_of(many), HasSubstr("too many chances"));
}

}  // namespace
}  // namespace noughts
