#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "noughts/bots/console/fitting.hpp"
#include "noughts/bots/console/session.hpp"

namespace noughts::console {

/// The order in which to try first moves. Cells 5 and 7 come first, so that a wrong form of keys is
/// dropped after two runs. Programs seldom open there, and their rows and columns counted from 1,
/// `2 3` and `3 2`, are out of range for a program that counts from 0.
inline constexpr std::array<Cell, 9> probing_order{5, 7, 8, 0, 1, 3, 2, 6, 4};

/// The full wait if `keys` are only digits and spaces. Other text gets a brief wait, since it can
/// send a careless `scanf` loop spinning for ever.
WaitLimit wait_limit_for(const Keys& keys);

/// Tries keys on a program, and caches what each run showed.
class KeyProber {
 public:
  /// `console` must outlive the prober.
  explicit KeyProber(Console& console) : console_(console) {}

  [[nodiscard]] Console& console() const { return console_; }

  /// The run in which exactly `keys` are typed. A cached run is returned whatever its wait limit
  /// was.
  const Transcript& run_of(const Keys& keys, WaitLimit wait_limit);

  /// Types the answers of `dialogue` and then `moves`, and returns what was shown before and after
  /// the last move, or nothing if the program stopped earlier. Any prompt on the way that only
  /// pauses is answered, and added to `dialogue`.
  std::optional<Probe> probe(Dialogue& dialogue, const std::vector<Keys>& moves);

  /// The last screen after one first move.
  Screen screen_after(Dialogue dialogue, const Keys& move);

 private:
  void repeat_until_same_start(const Keys& answers, const Keys& keys, WaitLimit wait_limit);

  Console& console_;
  std::map<Keys, Transcript> runs_;
  int failed_repeats_ = 0;
};

}  // namespace noughts::console
