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

/// A game's moves come from two 16-bit dice. Multiplying a die by N leaves a choice among N in the
/// high half, and in the low half a die for the next choice. The numbers of free cells are shared
/// out so that each die's product divides `die_range`: 9*8*7*5*2 and 6*4*3.
inline constexpr std::array<std::size_t, plies> die_of_ply{0, 0, 0, 1, 0, 1, 1, 0, 1};
inline constexpr std::uint16_t die_range = 5040;

/// 5040 goes into 65536 with 16 left over. Casting those 16 faces again makes every choice exactly
/// fair.
inline constexpr std::uint16_t unfair_faces = 65536 % die_range;
constexpr bool is_fair(std::uint16_t face) {
  return static_cast<std::uint16_t>(face * die_range) >= unfair_faces;
}

/// The generators that cast the dice.
struct Dice {
  static constexpr std::size_t streams = 8;
  static constexpr std::size_t faces_per_word = 4;

  explicit Dice(Rng& source);

  void store(std::size_t stream, const Rng& rng);

  /// Replaces `face`, if it is unfair, from `spare`.
  void make_fair(std::uint16_t& face) {
    while (!is_fair(face)) face = static_cast<std::uint16_t>(spare.next());
  }

  /// Word W of stream S is `state[W][S]`.
  alignas(widest_vector) std::array<std::array<std::uint64_t, streams>, 4> state{};
  Rng spare;
};

/// One cast of the dice. The streams take turns to fill it, a word each.
struct Faces {
  /// Even games come before odd ones, so two vectors of faces interleave into one of bytes.
  static constexpr std::size_t index(std::size_t die, std::size_t game) {
    return (die * games_at_once) + (game % 2 * games_at_once / 2) + (game / 2);
  }

  alignas(widest_vector) std::array<std::uint16_t, 2 * games_at_once> values;
};

struct Games {
  [[nodiscard]] GameRecord record(std::size_t game) const;

  /// `moves[ply][game]`. Those after a win mean nothing.
  alignas(widest_vector) std::array<std::array<std::uint8_t, games_at_once>, plies> moves;
  /// How many moves the win took, or 0 for a draw.
  alignas(widest_vector) std::array<std::uint8_t, games_at_once> won_after;
};

/// Plays `count` games, at most `games_at_once`, with the best instructions that this processor
/// has. Returns X's score.
Score play(Dice& dice, std::size_t count, Games& games);

/// The same games, one at a time: the fallback, and the reference that `play` is tested against.
Score play_plain(Dice& dice, std::size_t count, Games& games);

}  // namespace noughts::lanes
