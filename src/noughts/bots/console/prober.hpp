#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "noughts/bots/console/fitting.hpp"
#include "noughts/bots/console/session.hpp"

namespace noughts::console {

/// Edges first, where a program seldom opens. These two are also out of range if it counts from 0.
inline constexpr std::array<Cell, 9> probing_order{5, 7, 8, 0, 1, 3, 2, 6, 4};

/// What is not a number may send a careless reader of numbers into an endless loop.
Patience patience_for(const Keys& keys);

/// Types trial keys into a program, and remembers what each run showed.
class Prober {
 public:
  /// `console` must outlive it.
  explicit Prober(Console& console) : console_(console) {}

  [[nodiscard]] Console& console() const { return console_; }

  /// A run of just these lines, which is made only once.
  const Transcript& run_of(const Keys& keys, Patience patience);

  /// What is shown around the last of `moves`. Nothing if it stopped before that. Pauses that it
  /// meets are added to `dialogue`.
  std::optional<Probe> probe(Dialogue& dialogue, const std::vector<Keys>& moves);

  Screen screen_after(Dialogue dialogue, const Keys& move);

 private:
  void repeat_until_seated_alike(const Keys& answers, const Keys& keys, Patience patience);

  Console& console_;
  std::map<Keys, Transcript> runs_;
  int vain_tosses_ = 0;
};

}  // namespace noughts::console
