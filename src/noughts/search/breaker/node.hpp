#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "noughts/search/breaker/board.hpp"
#include "noughts/search/pairing.hpp"

namespace noughts::breaker {

enum class Leader : std::uint8_t { unknown, maker, breaker };

/// The lines that Maker may still complete, in the board's order.
class BreakerNode {
 public:
  // Nearly all of the storage is spare, so it is not cleared.
  BreakerNode() {}  // NOLINT(modernize-use-equals-default)
  /// Breaker has the other cells.
  BreakerNode(const BoardLines& board, Cells maker, Cells free);

  /// Becomes `before` with more marks. Either may be no cells.
  void follow(const BreakerNode& before, Cells made, Cells broken);

  /// With Maker to move: removes what cannot matter, and adds to `pairs` what Breaker commits to
  /// for that. Unless this settles it, the node has a line through each cell of `free`.
  Leader reduce(Pairs& pairs);

  /// The free cells of each line, and its place in the board's lines.
  [[nodiscard]] std::span<const Cells> needs() const { return {needs_.data(), size_}; }
  [[nodiscard]] std::size_t line(std::size_t index) const { return lines_[index]; }

  /// As of the last `reduce`.
  [[nodiscard]] Cells free() const { return free_; }
  /// The free cells and Maker's marks in its lines. Any line within them is one of its own, or
  /// needs all that one of those does, so these and `free` say all that there is to the node.
  [[nodiscard]] Cells span(const BoardLines& board) const;

  /// The best that can be found, started from the last one of this node or of those before it.
  Pairing pair_up(const BoardLines& board);

 private:
  bool drop_dominated();
  Cells pair_off_twins(Cells local, Pairs& pairs) const;

  std::size_t size_ = 0;
  Cells free_ = 0;
  /// By direction.
  std::array<Cells, directions> last_paired_{};
  std::array<std::uint8_t, max_lines> lines_;
  std::array<Cells, max_lines> needs_;
};

/// How much a line that needs so many cells counts, in ordering moves.
constexpr std::uint8_t weight_of(int needed) { return needed < 5 ? 32 >> needed : 1; }

/// Gives cells in order of the weight of the lines through them.
class HeaviestFirst {
 public:
  HeaviestFirst(const BoardLines& board, const BreakerNode& node);

  /// Requires a cell in `among`, which may only shrink from call to call.
  Cell next(Cells among);

 private:
  /// The weight above the cell, or below 0 once it is passed.
  std::array<std::int16_t, max_cells> ranks_;
};

}  // namespace noughts::breaker
