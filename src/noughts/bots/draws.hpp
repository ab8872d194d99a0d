#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "noughts/analysis/survey.hpp"

namespace noughts {

/// What a program was seen to draw on, besides the game. The watchers inside it name each source:
///
///     random          a generator of random numbers, the system's entropy, or its process id
///     clock           the date, or the time that has passed
///     set-order       the order of a Python set of strings or objects, which each run draws anew
///     processor-time  its own processor time, which is much the same in every run
///     unwatched       code that might draw on any of these unseen
class Draws {
 public:
  /// A name that is none of these counts as `unwatched`.
  void add(std::string_view source);
  void add(Draws more) { sources_ |= more.sources_; }

  /// The first three sources are chance. The last two leave it unknown.
  [[nodiscard]] ChanceUse use() const;
  /// Why `use` is not `none`: "it draws on random numbers and the clock".
  [[nodiscard]] std::string in_words() const;

 private:
  std::uint8_t sources_ = 0;
};

/// Shared by a check and the player that it watches.
struct ChanceWatch {
  /// Whether the player's generators are often to give their extremes, so that rare moves show.
  bool is_steered = false;
  /// The player adds to this as it starts and moves, and the check takes it away.
  Draws drawn = {};
};

}  // namespace noughts
