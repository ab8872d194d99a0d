#include "noughts/search/lanes.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <map>

namespace noughts::lanes {
namespace {

void expect_same_games_as_plain() {
  Rng source(1);
  Generators generators(source);
  Generators plain_generators = generators;
  // Enough casts that dozens of unfair faces come up, and counts that end inside a vector.
  for (std::size_t generate = 0; generate < 100; ++generate) {
    const std::size_t count = generate % 2 == 0 ? games_at_once : generate * 7;
    GameBatch games;
    GameBatch plain_games;
    ASSERT_EQ(play(generators, count, games), play_plain(plain_generators, count, plain_games));
    for (std::size_t game = 0; game < count; ++game)
      ASSERT_EQ(games.record(game), plain_games.record(game));
  }
}

TEST(Lanes, EveryInstructionSetPlaysThePlainGames) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    expect_same_games_as_plain();
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Lanes, FairFacesGiveEverySequenceOfChoicesEquallyOften) {
  for (const std::size_t source : {0, 1}) {
    std::map<std::size_t, std::size_t> faces_by_sequence;
    for (unsigned value = 0; value < 65536; ++value) {
      if (!is_fair(value)) continue;
      std::size_t sequence = 0;
      std::size_t rest = value;
      for (std::size_t ply = 0; ply < plies; ++ply) {
        if (source_of_ply[ply] != source) continue;
        rest *= plies - ply;
        sequence = (sequence * 10) + (rest / 65536);
        rest %= 65536;
      }
      ++faces_by_sequence[sequence];
    }
    ASSERT_EQ(faces_by_sequence.size(), source == 0 ? 5040U : 72U);
    for (const auto& [sequence, randoms] : faces_by_sequence)
      ASSERT_EQ(randoms, 65520 / faces_by_sequence.size());
  }
}

}  // namespace
}  // namespace noughts::lanes
