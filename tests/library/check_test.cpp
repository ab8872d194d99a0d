#include "noughts/analysis/check.hpp"

#include <gmock/gmock.h>

#include "model.hpp"
#include "noughts/match/referee.hpp"
#include "noughts/match/simulation.hpp"

namespace noughts {
namespace {

struct Walked {
  std::uint64_t games = 0;
  std::uint64_t losses = 0;
  int shortest_loss = max_cells;
};

// Every game, one at a time.
void walk(const Policy& policy, Mark side, Position position, Walked& walked) {
  const Status status = policy.geometry().status(position);
  if (status == Status::ongoing) {
    const Cells moves = position.to_move() == side ? cells_of(policy.choose(position))
                                                   : policy.geometry().free(position);
    for (const Cell cell : EachCell(moves)) walk(policy, side, position.after(cell), walked);
    return;
  }
  ++walked.games;
  if (status != won_by(other(side))) return;
  ++walked.losses;
  walked.shortest_loss = std::min(walked.shortest_loss, position.plies());
}

TEST(Check, AgreesWithPlayingEveryGame) {
  const SharedPolicy random = model::policy("random");
  for (const std::string_view name : {"blocker", "clever", "house", "perfect", "edge,corner"}) {
    const SharedPolicy policy = model::policy(name);
    for (const Mark side : {Mark::x, Mark::o}) {
      Walked walked;
      walk(*policy, side, {}, walked);
      const SideCheck got = check(*policy, side).value();
      EXPECT_EQ(got.games, walked.games) << name;
      EXPECT_EQ(got.losses, walked.losses) << name;
      EXPECT_EQ(got.verdict, walked.losses > 0 ? Verdict::beatable : Verdict::unbeatable) << name;
      EXPECT_EQ(got.lost_game ? got.lost_game->position().plies() : max_cells,
                walked.shortest_loss);
      EXPECT_EQ(
          got.odds,
          (side == Mark::x ? exact_odds(*policy, *random) : exact_odds(*random, *policy)).value());
    }
  }
}

TEST(Check, FindsTheSameByAskingInAnyWay) {
  const SharedPolicy blocker = model::policy("blocker");
  const SideCheck proved = check(*blocker, Mark::o).value();
  const auto ask = [&](const Game& game) { return blocker->choose(game.position()).front().cell; };
  for (const Subject& subject : {Subject{.ask = ask}, Subject{.ask = ask, .sees_moves = true},
                                 Subject{.ask = ask, .restart = [] {}}}) {
    const SideCheck got =
        check(survey(subject, {}, Mark::o, {.most_asks_per_position = 2}).value());
    EXPECT_EQ(std::tie(got.verdict, got.games, got.losses, got.odds),
              std::tie(proved.verdict, proved.games, proved.losses, proved.odds));
  }
}

TEST(Survey, FollowsAMoveThatIsFirstSeenWhileConfirming) {
  const Subject subject{.ask = [](const Game& game) -> OrFault<Cell> {
                          return lowest(game.geometry().free(game.position()));
                        },
                        .confirm = [](GameGraph& graph) { graph.add_move(GameGraph::root, 8); }};
  const GameGraph graph = survey(subject, {}, Mark::x, {.most_asks_per_position = 1}).value().graph;
  EXPECT_EQ(graph[GameGraph::root].edges.size(), 2);
  for (GameGraph::Id id = 0; id < graph.size(); ++id) EXPECT_FALSE(graph.is_open(id));
}

class OddOpener final : public Policy {
 public:
  explicit OddOpener(Choice opening) : opening_(std::move(opening)) {}

  [[nodiscard]] Choice choose(Position position) const override {
    return position.plies() == 0 ? opening_ : any_of(only(lowest(geometry().free(position))));
  }

 private:
  Choice opening_;
};

TEST(BrokenPolicy, IsAnErrorWhereverItIsRead) {
  const SharedPolicy random = model::policy("random");
  for (const Choice& choice : {Choice{}, Choice{{0, 0}}, Choice{{9}}, Choice{{-1}}, Choice{{64}},
                               Choice{{0, max_total_weight}, {1, 1}}}) {
    const auto broken = std::make_shared<OddOpener>(choice);
    EXPECT_THAT(exact_odds(*broken, *random).error().message, testing::StartsWith("at ........."));
    EXPECT_EQ(check(*broken, Mark::x).error().cause, Error::Cause::player);
    EXPECT_THROW((void)Simulation(*broken, *random).run({}), std::logic_error);
    PolicyPlayer player(broken);
    Rng rng(1);
    EXPECT_EQ(play_game({}, player, player, rng)->fault->kind, Fault::Kind::illegal_move);
  }
  Rng rng(1);
  EXPECT_THROW(draw_move({}, rng), std::invalid_argument);
}

TEST(BrokenPolicy, MayListAMoveTwiceOrWithoutWeight) {
  const OddOpener untidy({{0, 1}, {1, 0}, {4, 1}, {0, 2}});
  const OddOpener tidy({{0, 3}, {4, 1}});
  EXPECT_EQ(check(untidy, Mark::x)->games, check(tidy, Mark::x)->games);
  EXPECT_EQ(exact_odds(untidy, tidy).value(), exact_odds(tidy, tidy).value());
}

}  // namespace
}  // namespace noughts
