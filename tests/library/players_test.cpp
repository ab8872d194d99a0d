#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "model.hpp"
#include "noughts/analysis/odds.hpp"
#include "noughts/base/spelling.hpp"
#include "noughts/match/built_in.hpp"
#include "noughts/match/elo.hpp"
#include "noughts/match/referee.hpp"
#include "noughts/search/mcts.hpp"
#include "noughts/strategy/best_response.hpp"
#include "noughts/strategy/catalogue.hpp"

namespace noughts {
namespace {

std::unique_ptr<Player> player(std::string_view name, const Geometry& geometry = {}) {
  return find_player(name, geometry).value().make_player();
}

// Sides alternate, with `own` as O first.
Score play(Player& own, Player& opponent, int games, Rng& rng, const Geometry& geometry = {}) {
  Score score;
  for (int game = 0; game < games; ++game) {
    const bool as_x = game % 2 == 1;
    const PlayedGame played =
        play_game(geometry, as_x ? own : opponent, as_x ? opponent : own, rng).value();
    EXPECT_FALSE(played.fault);
    score.add(played.record.status(), as_x ? Mark::x : Mark::o);
  }
  return score;
}

double ceiling_per_game(std::string_view opponent) {
  const BestResponse response(*model::policy(opponent));
  return Fraction(response.expected_points(Mark::x) + response.expected_points(Mark::o)).get_d() /
         2;
}

TEST(EveryPlayer, MovesLegallyEverywhereAndRepeatsItselfFromASeed) {
  const std::vector positions = model::unfinished_positions();
  for (const std::string_view name : names_of(built_in_players())) {
    const std::array twins{player(name == "mcts" ? "mcts:20" : name),
                           player(name == "mcts" ? "mcts:20" : name)};
    std::array rngs{Rng(1), Rng(1)};
    for (const Position position : positions) {
      Game game = game_leading_to({}, position);
      ASSERT_EQ(game.position(), position);
      const Cell expected = twins[0]->move(game, rngs[0]).value();
      ASSERT_EQ(take_turn(*twins[1], game, rngs[1]).value(), expected) << name;
    }
  }
}

TEST(Learner, NearsTheCeilingAndNeverLoses) {
  const PlayerFactory make_learner = find_player("learner").value().make_player;
  for (const std::string_view opponent : {"house", "random", "blocker"}) {
    Rng rng(1);
    Score score;
    for (int match = 0; match < 20; ++match)
      score += play(*make_learner(), *player(opponent), 2000, rng);
    EXPECT_EQ(score.losses, 0U);
    EXPECT_GE(score.points(), 0.985 * 40'000 * ceiling_per_game(opponent)) << opponent;
  }
}

TEST(Learner, RecoversWhenTheOpponentChanges) {
  for (const auto& [before, after] : {std::pair{"perfect", "blocker"},
                                      {"blocker", "random"},
                                      {"random", "blocker"},
                                      {"blocker", "win,block,centre,edge"}}) {
    Rng rng(1);
    const std::unique_ptr learner = player("learner");
    play(*learner, *player(before), 1000, rng);
    EXPECT_GE(play(*learner, *player(after), 1000, rng).points(), 960 * ceiling_per_game(after))
        << before << " to " << after;
  }
}

TEST(Playouts, PlayLegalGamesToTheirEndOnEveryBoard) {
  Rng rng(1);
  for (const Geometry& geometry : model::every_geometry()) {
    const Playouts playouts(geometry);
    for (const int plies : {0, geometry.line_length() > 2 ? 2 : 0}) {
      Game game = game_leading_to(geometry, model::random_position(geometry, plies, rng));
      GameRecord record = game.record();
      const Status status = playouts.play(playouts.start_from(game.position()), rng, &record);
      for (const Cell cell : record.moves().subspan(plies)) ASSERT_TRUE(game.play(cell));
      ASSERT_TRUE(game.over());
      ASSERT_EQ(game.status(), status);
      ASSERT_EQ(game.record(), record);
    }
  }
}

TEST(Playouts, ScoreAsTheOddsSay) {
  const Geometry geometry = model::board(4, 3, 3);
  const SharedPolicy random = model::policy("random", geometry);
  const Odds odds = exact_odds(*random, *random).value();
  const Playouts playouts(geometry);
  const Playouts::Start start = playouts.start_from({});
  Rng rng(1);
  Score score;
  for (int game = 0; game < 2'000'000; ++game) score.add(playouts.play(start, rng), Mark::x);
  EXPECT_TRUE(model::is_likely(score.wins, score.games(), odds.x_wins.get_d()));
  EXPECT_TRUE(model::is_likely(score.draws, score.games(), odds.draws.get_d()));
}

TEST(Mcts, KeepsTheValueOfEveryPositionOnceItCanProveIt) {
  Mcts search{Geometry()};
  model::PlainMinimax plain;
  Rng rng(1);
  for (const Position position : model::unfinished_positions()) {
    const Cell cell = search.choose(position, 100'000, rng);
    ASSERT_EQ(plain.outcome_of_move(position, cell).value, plain.outcome(position).value);
  }
}

TEST(Mcts, PlaysBetterWithMorePlayouts) {
  const Geometry geometry = model::board(7, 7, 4);
  Rng rng(1);
  EXPECT_GE(play(*player("mcts:1000", geometry), *player("mcts:100", geometry), 100, rng, geometry)
                .points(),
            70);
}

TEST(Elo, MatchesTheClosedFormForTwoPlayers) {
  // With the extra draw this is 75 points of 100.
  const Score score{.wins = 74, .draws = 1, .losses = 24};
  const std::vector ratings = rate({{{}, score}, {score.reversed(), {}}});
  EXPECT_NEAR(ratings[0].elo - ratings[1].elo, 400 * std::log10(3), 1e-6);
  EXPECT_NEAR(ratings[0].margin, 1.96 * 400 / std::log(10) / std::sqrt(100 * 0.75 * 0.25) / 2,
              1e-6);
}

TEST(Elo, StaysFiniteAndOrderedWhenEveryResultIsAWhitewash) {
  Crosstable results(8, std::vector<Score>(8));
  for (std::size_t a = 0; a < 8; ++a) {
    for (std::size_t b = 0; b < a; ++b)
      results[b][a] = (results[a][b] = {.wins = 1'000'000'000}).reversed();
  }
  const std::vector ratings = rate(results);
  for (std::size_t a = 1; a < 8; ++a) {
    EXPECT_GT(ratings[a].elo, ratings[a - 1].elo);
    EXPECT_TRUE(std::isfinite(ratings[a].elo + ratings[a].margin));
  }
}

}  // namespace
}  // namespace noughts
