#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "noughts/game/game.hpp"
#include "noughts/game/rng.hpp"
#include "noughts/game/score.hpp"

/// Random 3x3 games, played side by side in the bytes of vector registers. Every layout here is
/// fixed, whatever the width of a vector, so that all instruction sets play the same games.
namespace noughts::lanes {

inline constexpr std::size_t games_at_once = 1024;
inline constexpr std::size_t plies = 9;
inline constexpr std::size_t widest_vector = 64;

/// A game's moves come from two random 16-bit values, its sources. Multiplying a source by N leaves
/// a choice among N in the high half, and in the low half a source for the next choice. The plies
/// are shared out so that the product of each source's numbers of free cells divides
/// `choice_range`: 9*8*7*5*2 for the first, and 6*4*3 for the second.
inline constexpr std::array<std::size_t, plies> source_of_ply{0, 0, 0, 1, 0, 1, 1, 0, 1};
inline constexpr std::uint16_t choice_range = 5040;

/// 5040 goes into 65536 with 16 left over. Replacing those 16 values whenever they come up makes
/// every choice exactly fair.
inline constexpr std::uint16_t unfair_values = 65536 % choice_range;
constexpr bool is_fair(std::uint16_t value) {
  return static_cast<std::uint16_t>(value * choice_range) >= unfair_values;
}

/// Eight streams of random numbers, laid out so that a vector can advance them all at once.
struct Generators {
  static constexpr std::size_t streams = 8;
  static constexpr std::size_t values_per_word = 4;

  explicit Generators(Rng& source);

  void store(std::size_t stream, const Rng& rng);

  /// Replaces `value`, if it is unfair, from `spare`.
  void make_fair(std::uint16_t& value) {
    while (!is_fair(value)) value = static_cast<std::uint16_t>(spare.next());
  }

  /// Word W of stream S is `state[W][S]`.
  alignas(widest_vector) std::array<std::array<std::uint64_t, streams>, 4> state{};
  Rng spare;
};

/// The random values for one batch: two sources for each game. The streams take turns to fill the
/// array, a 64-bit word each.
struct RandomValues {
  /// Even games come before odd ones, so two vectors of 16-bit values interleave into one of bytes.
  static constexpr std::size_t index(std::size_t source, std::size_t game) {
    return (source * games_at_once) + (game % 2 * games_at_once / 2) + (game / 2);
  }

  alignas(widest_vector) std::array<std::uint16_t, 2 * games_at_once> values;
};

struct GameBatch {
  [[nodiscard]] GameRecord record(std::size_t game) const;

  /// `moves[ply][game]`. Those after a win mean nothing.
  alignas(widest_vector) std::array<std::array<std::uint8_t, games_at_once>, plies> moves;
  /// How many moves the win took, or 0 for a draw.
  alignas(widest_vector) std::array<std::uint8_t, games_at_once> won_after;
};

/// Plays `count` games, at most `games_at_once`, with the best instructions that this processor
/// has. Returns X's score.
Score play(Generators& generators, std::size_t count, GameBatch& games);

/// The same games, one at a time: the fallback, and the reference that `play` is tested against.
Score play_plain(Generators& generators, std::size_t count, GameBatch& games);

}  // namespace noughts::lanes
