#include "noughts/match/simulation.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "model.hpp"
#include "noughts/analysis/odds.hpp"
#include "noughts/match/kernels/kernel.hpp"
#include "noughts/match/kernels/transition_table.hpp"

namespace noughts {
namespace {

struct Pairing {
  std::string_view first;
  std::string_view second;
  Geometry geometry;
  std::uint64_t games;
};

class EachKernel : public testing::TestWithParam<Pairing> {
 protected:
  [[nodiscard]] std::vector<GameRecord> games_of(MatchPlan plan, const MatchScore& expected) const {
    std::vector<GameRecord> games;
    plan.on_game = [&](const GameRecord& game) { games.push_back(game); };
    EXPECT_EQ(simulation.run(plan), expected);
    return games;
  }

  SharedPolicy first = model::policy(GetParam().first, GetParam().geometry);
  SharedPolicy second = model::policy(GetParam().second, GetParam().geometry);
  Simulation simulation{*first, *second, Sides::alternating};
};

TEST_P(EachKernel, RecordsRealGamesOfThesePlayersAndCountsThem) {
  const MatchPlan plan{.games = GetParam().games, .seed = 3};
  const MatchScore score = simulation.run(plan);
  MatchScore recounted;
  Mark side = Mark::x;
  for (const GameRecord& record : games_of(plan, score)) {
    Game game(GetParam().geometry);
    for (const Cell cell : record.moves()) {
      const Policy& mover = game.position().to_move() == side ? *first : *second;
      ASSERT_TRUE(contains(cells_of(mover.choose(game.position())), cell));
      ASSERT_TRUE(game.play(cell));
    }
    ASSERT_TRUE(game.over());
    ASSERT_EQ(game.record(), record);
    (side == Mark::x ? recounted.as_x : recounted.as_o).add(game.status(), side);
    side = other(side);
  }
  EXPECT_EQ(recounted, score);
  EXPECT_EQ(score.total().games(), plan.games);
}

TEST_P(EachKernel, GamesDependOnTheSeedAlone) {
  const auto play = [&](std::uint64_t games, std::uint64_t seed, unsigned threads) {
    const MatchPlan plan{.games = games, .seed = seed, .threads = threads};
    return games_of(plan, simulation.run(plan));
  };
  const std::vector games = play(GetParam().games, 7, 1);
  EXPECT_EQ(play(GetParam().games, 7, 3), games);
  EXPECT_EQ(play(101, 7, 2), std::vector(games.begin(), games.begin() + 101));
  EXPECT_NE(play(101, 8, 2), play(101, 7, 2));
}

TEST_P(EachKernel, StopsWithTheStartOfTheFullMatch) {
  std::stop_source stop;
  const MatchScore score =
      simulation.run({.games = UINT64_MAX,
                      .threads = 2,
                      .stop = stop.get_token(),
                      .on_progress = [&](std::uint64_t) { stop.request_stop(); }});
  ASSERT_GT(score.total().games(), 0U);
  EXPECT_EQ(simulation.run({.games = score.total().games()}), score);
}

TEST_P(EachKernel, PassesOnAFailureToRecord) {
  const MatchPlan plan{.games = UINT64_MAX, .threads = 3, .on_game = [](const GameRecord&) {
                         throw std::runtime_error("full");
                       }};
  EXPECT_THROW((void)simulation.run(plan), std::runtime_error);
}

INSTANTIATE_TEST_SUITE_P(LanesPlayoutsTableAndDirect, EachKernel,
                         testing::Values(Pairing{"random", "random", {}, 70'001},
                                         Pairing{"random", "random", model::board(4, 4, 3), 40'001},
                                         Pairing{"house", "perfect", {}, 70'001},
                                         Pairing{"random", "win,block@50%", model::board(8, 8, 4),
                                                 301}));

TEST(TransitionTable, GivesEveryMoveExactlyItsChance) {
  const SharedPolicy policy = model::policy("win@33.3%,block@0.01%,centre@70%");
  const TransitionTable table = TransitionTable::compile(*policy, *policy, 4520).value();
  std::map<Position, TransitionTable::Transition> reached{{Position{}, table.steps.front()}};
  for (const Position position : model::unfinished_positions()) {
    const TransitionTable::Transition step = reached.at(position);
    const auto slots =
        std::span(table.slots).subspan(step.slots(), TransitionTable::slots_per_choice);
    const Choice& owed = table.owed[step.slots() / slots.size()];
    const auto share = [&](std::size_t option) {
      return ratio(std::ranges::count(slots, option), slots.size());
    };
    const Choice choice = policy->choose(position);
    ASSERT_EQ(owed.size(), choice.size());
    for (std::size_t option = 0; option < choice.size(); ++option) {
      const TransitionTable::Transition next = table.steps[step.first() + option];
      const Fraction late =
          ratio(owed[option].weight, std::max<std::uint64_t>(total_weight(owed), 1));
      const auto move = std::ranges::find(choice, next.cell(), &WeightedMove::cell);
      ASSERT_EQ(share(option) + (share(TransitionTable::undecided) * late),
                ratio(move->weight, total_weight(choice)));
      reached[position.after(next.cell())] = next;
    }
  }
  EXPECT_FALSE(TransitionTable::compile(*policy, *policy, 4519));
}

TEST(Kernels, AllScoreAsTheOddsSay) {
  const SharedPolicy random = model::policy("random");
  const auto expect_likely = [](const std::unique_ptr<Kernel>& kernel, std::size_t games) {
    const Score score = kernel->play(Rng(1), games, {});
    EXPECT_TRUE(model::is_likely(score.wins, games, 737.0 / 1260));
    EXPECT_TRUE(model::is_likely(score.draws, games, 8.0 / 63));
  };
  expect_likely(make_kernel(*random, *random), 100'000'000);
  expect_likely(make_table_kernel(*random, *random), 20'000'000);
  expect_likely(make_direct_kernel(*random, *random), 50'000);
}

TEST(Kernels, PlayoutsScoreAsTheOddsSay) {
  const SharedPolicy random = model::policy("random", model::board(4, 3, 3));
  const Odds odds = exact_odds(*random, *random).value();
  const Score score = make_kernel(*random, *random)->play(Rng(1), 1'000'000, {});
  EXPECT_TRUE(model::is_likely(score.wins, 1'000'000, odds.x_wins.get_d()));
  EXPECT_TRUE(model::is_likely(score.losses, 1'000'000, odds.o_wins.get_d()));
  EXPECT_TRUE(model::is_likely(score.draws, 1'000'000, odds.draws.get_d()));
}

}  // namespace
}  // namespace noughts
