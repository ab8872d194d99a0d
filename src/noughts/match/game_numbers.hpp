#pragma once

#include <cstdint>
#include <set>

namespace noughts {

/// A set of game numbers. It takes little memory when nearly all of them form an unbroken run from
/// 0.
class GameNumbers {
 public:
  [[nodiscard]] bool has(std::uint64_t game) const {
    return game < first_missing_ || beyond_.contains(game);
  }
  [[nodiscard]] std::uint64_t first_missing() const { return first_missing_; }

  void add(std::uint64_t game) {
    beyond_.insert(game);
    while (beyond_.erase(first_missing_) > 0) ++first_missing_;
  }

 private:
  std::uint64_t first_missing_ = 0;
  std::set<std::uint64_t> beyond_;
};

}  // namespace noughts
