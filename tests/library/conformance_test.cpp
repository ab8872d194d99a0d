#include <gtest/gtest.h>

#include "model.hpp"
#include "noughts/analysis/odds.hpp"
#include "noughts/base/spelling.hpp"
#include "noughts/match/referee.hpp"
#include "noughts/match/simulation.hpp"
#include "noughts/strategy/catalogue.hpp"
#include "noughts/strategy/rules.hpp"

namespace noughts {
namespace {

// What every policy promises. A new player or rule is covered as soon as it is listed.
class Conformance : public testing::TestWithParam<std::string_view> {};

std::vector<std::string_view> every_policy() {
  std::vector<std::string_view> names = names_of(built_in_players());
  std::erase_if(names, [](std::string_view name) { return !find_built_in(name)->is_policy(); });
  for (const ChainRule& rule : all_chain_rules()) names.push_back(rule.name);
  names.emplace_back("win@0%,fork@12.5%,random@1%,block@99.9%,edge@100%");
  return names;
}

void expect_well_formed(const Policy& policy, Position position) {
  const Choice choice = policy.choose(position);
  ASSERT_FALSE(choice.empty());
  ASSERT_EQ(cells_of(choice) & ~policy.geometry().free(position), 0U);
  ASSERT_EQ(count(cells_of(choice)), std::ssize(choice));
  ASSERT_LE(total_weight(choice), max_total_weight);
  for (const WeightedMove& move : choice) ASSERT_GT(move.weight, 0U);
  ASSERT_EQ(policy.choose(position), choice);
  if (policy.is_uniform()) {
    ASSERT_EQ(choice, any_of(policy.geometry().free(position), "random"));
  }
}

TEST_P(Conformance, ChoosesLegalMovesInEveryPosition) {
  const SharedPolicy policy = model::policy(GetParam());
  for (const Position position : model::unfinished_positions())
    expect_well_formed(*policy, position);
}

TEST_P(Conformance, PlaysOtherBoardsOrRefusesThem) {
  for (const Geometry& geometry :
       {model::board(1, 1, 1), model::board(2, 5, 3), model::board(4, 4, 3), model::board(8, 8, 5),
        model::board(64, 1, 3)}) {
    const Result<SharedPolicy> policy = make_policy(GetParam(), geometry);
    if (!policy) {
      EXPECT_NE(policy.error().message.find("boards of at most"), std::string::npos);
      continue;
    }
    PolicyPlayer player(*policy);
    Rng rng(1);
    for (Game game(geometry); !game.over();) {
      expect_well_formed(**policy, game.position());
      ASSERT_TRUE(take_turn(player, game, rng));
    }
  }
}

TEST_P(Conformance, ScoresAsItsOddsSay) {
  const SharedPolicy policy = model::policy(GetParam());
  const SharedPolicy house = model::policy("house");
  const MatchScore score =
      Simulation(*policy, *house, Sides::alternating).run({.games = 1'000'000});
  const auto expect_likely = [](const Score& for_x, const Odds& odds) {
    EXPECT_EQ(odds.x_wins + odds.o_wins + odds.draws, 1);
    EXPECT_TRUE(model::is_likely(for_x.wins, 500'000, odds.x_wins.get_d()));
    EXPECT_TRUE(model::is_likely(for_x.losses, 500'000, odds.o_wins.get_d()));
    EXPECT_TRUE(model::is_likely(for_x.draws, 500'000, odds.draws.get_d()));
  };
  expect_likely(score.as_x, exact_odds(*policy, *house).value());
  expect_likely(score.as_o.reversed(), exact_odds(*house, *policy).value());
}

INSTANTIATE_TEST_SUITE_P(Policies, Conformance, testing::ValuesIn(every_policy()));

}  // namespace
}  // namespace noughts
