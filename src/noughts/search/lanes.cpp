#include "noughts/search/lanes.hpp"

// Highway compiles what follows once for each instruction set, by including this file again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noughts/search/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noughts::lanes::HWY_NAMESPACE {
namespace {

// One-lane vectors cannot be reinterpreted, and those of unknown size cannot be kept in arrays.
#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE || HWY_TARGET == HWY_SVE_256 || \
    HWY_TARGET == HWY_SVE2_128

Score play_vectors(Generators& generators, std::size_t count, GameBatch& games) {
  return play_plain(generators, count, games);
}

#else

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint64_t> words;
constexpr hn::ScalableTag<std::uint16_t> halves;
constexpr hn::ScalableTag<std::int8_t> bytes;
constexpr hn::ScalableTag<std::uint8_t> unsigned_bytes;
using Halves = hn::Vec<decltype(halves)>;
using Bytes = hn::Vec<decltype(bytes)>;

// The board has eight lines, so the lines through a cell are the bits of one byte: rows in bits
// 0 to 2, columns in 3 to 5, then the diagonals.
alignas(16) constexpr auto lines_through = [] {
  std::array<std::uint8_t, 16> table{};
  for (unsigned cell = 0; cell < plies; ++cell) {
    const unsigned row = cell / 3;
    const unsigned column = cell % 3;
    table[cell] =
        static_cast<std::uint8_t>((1U << row) | (8U << column) | (row == column ? 64U : 0U) |
                                  (row + column == 2 ? 128U : 0U));
  }
  return table;
}();

// Rng::next, in every lane.
HWY_INLINE void generate(Generators& generators, RandomValues& randoms) {
  constexpr std::size_t turn = Generators::streams * Generators::values_per_word;
  for (std::size_t stream = 0; stream < Generators::streams; stream += hn::Lanes(words)) {
    auto a = hn::Load(words, &generators.state[0][stream]);
    auto b = hn::Load(words, &generators.state[1][stream]);
    auto c = hn::Load(words, &generators.state[2][stream]);
    auto d = hn::Load(words, &generators.state[3][stream]);
    for (std::size_t at = stream * Generators::values_per_word; at < randoms.values.size();
         at += turn) {
      hn::Store(hn::BitCast(halves, hn::RotateRight<64 - 23>(a + d) + a), halves,
                &randoms.values[at]);
      const auto shifted = hn::ShiftLeft<17>(b);
      c = c ^ a;
      d = d ^ b;
      b = b ^ c;
      a = a ^ d;
      c = c ^ shifted;
      d = hn::RotateRight<64 - 45>(d);
    }
    hn::Store(a, words, &generators.state[0][stream]);
    hn::Store(b, words, &generators.state[1][stream]);
    hn::Store(c, words, &generators.state[2][stream]);
    hn::Store(d, words, &generators.state[3][stream]);
  }
}

HWY_INLINE void make_fair(Generators& generators, RandomValues& randoms) {
  const Halves range = hn::Set(halves, choice_range);
  const Halves unfair = hn::Set(halves, unfair_values);
  for (std::size_t at = 0; at < randoms.values.size(); at += hn::Lanes(halves)) {
    const Halves fraction = hn::Load(halves, &randoms.values[at]) * range;
    if (hn::AllFalse(halves, fraction < unfair)) [[likely]]
      continue;
    for (std::size_t lane = 0; lane < hn::Lanes(halves); ++lane) {
      generators.make_fair(randoms.values[at + lane]);
    }
  }
}

// One source of choices for each of the games in a vector of bytes.
class ChoiceSource {
 public:
  HWY_INLINE ChoiceSource(const RandomValues& randoms, std::size_t source, std::size_t first_game)
      : even_(hn::Load(halves, &randoms.values[RandomValues::index(source, first_game)])),
        odd_(hn::Load(halves, &randoms.values[RandomValues::index(source, first_game + 1)])) {}

  HWY_INLINE Bytes choose_among(std::size_t options) {
    const Halves factor = hn::Set(halves, static_cast<std::uint16_t>(options));
    const Halves choice = hn::MulHigh(even_, factor) | hn::ShiftLeft<8>(hn::MulHigh(odd_, factor));
    even_ = even_ * factor;
    odd_ = odd_ * factor;
    return hn::BitCast(bytes, choice);
  }

 private:
  Halves even_;
  Halves odd_;
};

HWY_INLINE void play_one_vector(const RandomValues& randoms, std::size_t first_game,
                                GameBatch& games) {
  const Bytes zero = hn::Zero(bytes);
  const Bytes line_table = hn::BitCast(bytes, hn::LoadDup128(unsigned_bytes, lines_through.data()));
  std::array sources{ChoiceSource(randoms, 0, first_game), ChoiceSource(randoms, 1, first_game)};
  std::array<Bytes, plies> rank_before{};
  // For each side, the lines in which it has at least one mark, and at least two.
  std::array once{zero, zero};
  std::array twice{zero, zero};
  Bytes won_after = zero;

#pragma GCC unroll 9
  for (std::size_t ply = 0; ply < plies; ++ply) {
    // The choice is a rank among the free cells. Putting the earlier moves back, last first,
    // turns it into a cell: each one that ranked no higher pushes it up by one.
    Bytes cell = ply + 1 < plies ? sources[source_of_ply[ply]].choose_among(plies - ply) : zero;
    rank_before[ply] = cell - hn::Set(bytes, 1);
#pragma GCC unroll 8
    for (std::size_t back = 1; back <= ply; ++back) {
      cell = cell - hn::VecFromMask(bytes, cell > rank_before[ply - back]);
    }
    hn::Store(hn::BitCast(unsigned_bytes, cell), unsigned_bytes, &games.moves[ply][first_game]);

    const Bytes lines = hn::TableLookupBytes(line_table, cell);
    const std::size_t side = ply % 2;
    if (ply >= 4) {
      const auto wins = hn::AndNot((twice[side] & lines) == zero, won_after == zero);
      won_after =
          won_after | hn::IfThenElseZero(wins, hn::Set(bytes, static_cast<std::int8_t>(ply + 1)));
    }
    twice[side] = twice[side] | (once[side] & lines);
    once[side] = once[side] | lines;
  }
  hn::Store(hn::BitCast(unsigned_bytes, won_after), unsigned_bytes, &games.won_after[first_game]);
}

Score play_vectors(Generators& generators, std::size_t count, GameBatch& games) {
  RandomValues randoms;
  generate(generators, randoms);
  make_fair(generators, randoms);
  for (std::size_t game = 0; game < count; game += hn::Lanes(bytes)) {
    play_one_vector(randoms, game, games);
  }

  Score score;
  std::size_t game = 0;
  for (; game + hn::Lanes(bytes) <= count; game += hn::Lanes(bytes)) {
    const auto won_after = hn::Load(unsigned_bytes, &games.won_after[game]);
    score.wins += hn::CountTrue(unsigned_bytes, hn::TestBit(won_after, hn::Set(unsigned_bytes, 1)));
    score.draws += hn::CountTrue(unsigned_bytes, won_after == hn::Zero(unsigned_bytes));
  }
  score.losses = game - score.wins - score.draws;
  for (; game < count; ++game) score.add(games.record(game).status(), Mark::x);
  return score;
}

#endif

}  // namespace
}  // namespace noughts::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noughts::lanes {

HWY_EXPORT(play_vectors);

Score play(Generators& generators, std::size_t count, GameBatch& games) {
  return HWY_DYNAMIC_DISPATCH(play_vectors)(generators, count, games);
}

}  // namespace noughts::lanes
#endif
