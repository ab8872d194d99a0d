#include "noughts/search/lanes.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <map>

namespace noughts::lanes {
namespace {

void expect_same_games_as_plain() {
  Rng source(1);
  Dice dice(source);
  Dice plain_dice = dice;
  // Enough casts that dozens of unfair faces come up, and counts that end inside a vector.
  for (std::size_t cast = 0; cast < 100; ++cast) {
    const std::size_t count = cast % 2 == 0 ? games_at_once : cast * 7;
    Games games;
    Games plain_games;
    ASSERT_EQ(play(dice, count, games), play_plain(plain_dice, count, plain_games));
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
  for (const std::size_t die : {0, 1}) {
    std::map<std::size_t, std::size_t> faces_by_sequence;
    for (unsigned face = 0; face < 65536; ++face) {
      if (!is_fair(face)) continue;
      std::size_t sequence = 0;
      std::size_t rest = face;
      for (std::size_t ply = 0; ply < plies; ++ply) {
        if (die_of_ply[ply] != die) continue;
        rest *= plies - ply;
        sequence = (sequence * 10) + (rest / 65536);
        rest %= 65536;
      }
      ++faces_by_sequence[sequence];
    }
    ASSERT_EQ(faces_by_sequence.size(), die == 0 ? 5040U : 72U);
    for (const auto& [sequence, faces] : faces_by_sequence)
      ASSERT_EQ(faces, 65520 / faces_by_sequence.size());
  }
}

}  // namespace
}  // namespace noughts::lanes
