#include <gmock/gmock.h>

#include <map>

#include "model.hpp"
#include "noughts/search/breaker/prover.hpp"
#include "noughts/search/proof/prover.hpp"

namespace noughts::breaker {
namespace {

std::string random_weights(std::uint64_t seed) {
  Rng rng(seed);
  std::string bytes(2 * CostNetwork::weight_count, '\0');
  for (char& byte : bytes) byte = static_cast<char>(rng.next());
  return bytes;
}

bool maker_wins(const Geometry& geometry, const Problem& problem,
                std::map<std::pair<Cells, Cells>, bool>& known) {
  if (model::has_line(geometry, problem.maker)) return true;
  if (problem.free == 0) return false;
  const auto [entry, is_new] =
      known.try_emplace({problem.maker, problem.free}, !problem.maker_moves);
  for (const Cell cell : EachCell(is_new ? problem.free : 0)) {
    const Problem next{problem.maker | (problem.maker_moves ? only(cell) : 0),
                       problem.free ^ only(cell), !problem.maker_moves};
    if (maker_wins(geometry, next, known) == problem.maker_moves)
      return entry->second = problem.maker_moves;
  }
  return entry->second;
}

TEST(MakerBreaker, ProvesOnlyWhatIsTrueAndNearlyAllOfThat) {
  Rng rng(1);
  int holds = 0;
  int proofs = 0;
  for (const Geometry& geometry :
       {model::board(4, 4, 3), model::board(5, 5, 4), model::board(6, 5, 5)}) {
    BreakerProver prover(geometry, {.memory = 1U << 16U});
    for (int sample = 0; sample < 600; ++sample) {
      Problem problem{.maker_moves = sample % 2 == 0};
      while (count(problem.free) < 10)
        problem.free |= only(static_cast<Cell>(rng.below(geometry.size())));
      problem.maker =
          geometry.all() & ~problem.free & (rng.next() | (geometry.size() > 16 ? rng.next() : 0));
      if (geometry.has_line(problem.maker)) continue;
      std::map<std::pair<Cells, Cells>, bool> known;
      const bool is_held = !maker_wins(geometry, problem, known);
      const bool is_proved = prover.defend(problem, hopeless).is_proved();
      ASSERT_TRUE(is_held || !is_proved);
      holds += is_held ? 1 : 0;
      proofs += is_proved ? 1 : 0;
    }
  }
  EXPECT_GT(holds, 50);
  EXPECT_GT(proofs, holds * 95 / 100);
}

TEST(MakerBreaker, RandomWeightsChangeTheNodesAndNoValue) {
  const CostNetwork wild(random_weights(1));
  const CostNetwork blank(std::string(2 * CostNetwork::weight_count, '\0'));
  const Geometry geometry = model::board(7, 7, 5);
  Rng rng(2);
  std::map<proof::Winner, int> winners;
  std::array<std::uint64_t, 3> nodes{};
  for (int sample = 0; sample < 60; ++sample) {
    const proof::Goal goal{model::random_position(geometry, 8 + (sample % 9), rng),
                           sample % 2 == 0};
    const proof::Winner winner =
        proof::Prover(geometry, {.maker_breaker = false}, {1U << 22U}).decide(goal);
    ++winners[winner];
    const std::array networks{&CostNetwork::trained(), &wild, &blank};
    for (std::size_t network = 0; network < networks.size(); ++network) {
      proof::Prover prover(geometry, {}, {.memory = 1U << 22U, .network = networks[network]});
      ASSERT_EQ(prover.decide(goal), winner);
      nodes[network] += prover.nodes();
    }
  }
  EXPECT_EQ(winners.size(), 2);
  EXPECT_LT(nodes[0], std::min(nodes[1], nodes[2]));
}

TEST(Pairings, RegroupingFindsMoreAndEachIsWhole) {
  Rng rng(3);
  const std::vector lines = lines_in_order(model::board(8, 8, 5));
  int regrouped = 0;
  for (int sample = 0; sample < 3000; ++sample) {
    Cells taken = 0;
    while (count(taken) < 7 + (sample % 6)) taken |= only(static_cast<Cell>(rng.below(64)));
    std::vector<Cells> needs;
    std::ranges::copy_if(lines, std::back_inserter(needs),
                         [&](Cells line) { return (line & taken) == 0; });
    const std::vector hints(needs.size(), sample % 2 == 0 ? rng.next() : 0);
    Pairing pairing(needs, hints);
    pairing.match();
    const int before = pairing.shortfall();
    pairing.regroup();
    if (pairing.shortfall() > 0) continue;
    regrouped += before > 0 ? 1 : 0;
    Cells used = 0;
    for (const Pairing::Group& group : pairing.groups()) {
      ASSERT_EQ(count(group.held & ~used), 2);
      used |= group.held;
    }
    for (const Cells line : needs) {
      ASSERT_TRUE(std::ranges::any_of(pairing.groups(), [&](const Pairing::Group& group) {
        return (group.held & ~line) == 0;
      }));
    }
  }
  EXPECT_GT(regrouped, 100);
}

}  // namespace
}  // namespace noughts::breaker
