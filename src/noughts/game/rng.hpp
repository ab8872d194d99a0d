#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace noughts {

/// Random numbers that depend on the seed alone, which the standard distributions do not promise.
/// The generator is Blackman and Vigna's xoshiro256++: it has no multiplication, so it also runs
/// well in vector lanes. It is not cryptographic.
class Rng {
 public:
  using State = std::array<std::uint64_t, 4>;

  /// Each pair of seed and stream gives a sequence of its own.
  constexpr explicit Rng(std::uint64_t seed, std::uint64_t stream = 0) {
    std::uint64_t counter = scramble(seed + golden_ratio);
    for (std::uint64_t& word : state_) {
      counter += golden_ratio;
      word = scramble(scramble(counter) + stream);
    }
  }

  /// Carries on from a `state()`.
  constexpr explicit Rng(const State& state) : state_(state) {}

  constexpr std::uint64_t next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t output = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17U;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return output;
  }

  /// Each of 0 to `bound` - 1 with exactly the same chance (Lemire's method). Requires `bound` > 0.
  constexpr std::uint64_t below(std::uint64_t bound) {
    for (;;) {
      const __uint128_t scaled = __uint128_t{next()} * bound;
      const auto fraction = static_cast<std::uint64_t>(scaled);
      if (fraction >= bound || fraction >= (0 - bound) % bound) {
        return static_cast<std::uint64_t>(scaled >> 64U);
      }
    }
  }

  [[nodiscard]] constexpr const State& state() const { return state_; }

 private:
  static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15U;

  // The output function of SplitMix64.
  static constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31U);
  }

  State state_{};
};

/// 64 bits from the operating system.
std::uint64_t system_seed();

}  // namespace noughts
