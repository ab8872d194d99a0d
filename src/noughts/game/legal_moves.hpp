#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "noughts/game/cells.hpp"

namespace noughts {

/// The number of cells in ultimate, which has the largest board of any game.
inline constexpr int most_moves = 81;

/// The cells that may be played. Holds no heap memory.
class LegalMoves {
 public:
  constexpr void add(Cell cell) { cells_[size_++] = static_cast<std::uint8_t>(cell); }

  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr const std::uint8_t* begin() const { return cells_.data(); }
  [[nodiscard]] constexpr const std::uint8_t* end() const { return cells_.data() + size_; }
  constexpr Cell operator[](std::size_t index) const { return cells_[index]; }

  bool operator==(const LegalMoves&) const = default;

 private:
  std::array<std::uint8_t, most_moves> cells_{};
  std::uint8_t size_ = 0;
};

}  // namespace noughts
