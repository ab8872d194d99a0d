#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "noughts/search/breaker/board.hpp"
#include "noughts/search/pairing.hpp"

namespace noughts::breaker {

/// Who is known to win a node.
enum class Leader : std::uint8_t { unknown, maker, breaker };

/// The lines that Maker may still complete, in the board's order.
class BreakerNode {
 public:
  // Nearly all of the storage is spare, so it is not cleared.
  BreakerNode() {}  // NOLINT(modernize-use-equals-default)
  /// Breaker has the cells that are in neither `maker` nor `free`.
  BreakerNode(const BoardLines& board, Cells maker, Cells free);

  /// Becomes a copy of `before` in which Maker has taken `made` and Breaker has taken `broken`.
  /// Either may be empty.
  void follow(const BreakerNode& before, Cells made, Cells broken);

  /// Removes the lines and cells that cannot matter, with Maker to move. Some removals commit
  /// Breaker to a pair, which is added to `pairs`. Unless a winner is returned, every cell of
  /// `free()` then lies in a line.
  Leader reduce(Pairs& pairs);

  /// The free cells of each live line, and the index of that line in `BoardLines::lines`.
  [[nodiscard]] std::span<const Cells> needs() const { return {needs_.data(), size_}; }
  [[nodiscard]] std::size_t line(std::size_t index) const { return lines_[index]; }

  /// The free cells, as the last `reduce` left them.
  [[nodiscard]] Cells free() const { return free_; }
  /// All the cells of the live lines, free or Maker's. Any line of the board within these cells is
  /// live or is dominated by a live one, so `span` and `free` together identify the node.
  [[nodiscard]] Cells span(const BoardLines& board) const;

  /// The best pairing that can be found. The search starts from the last pairing of this node or of
  /// an ancestor.
  Pairing pair_up(const BoardLines& board);

 private:
  bool drop_dominated();
  Cells pair_off_twins(Cells local, Pairs& pairs) const;

  std::size_t size_ = 0;
  Cells free_ = 0;
  /// The cells that the last pairing used in each direction.
  std::array<Cells, directions> last_paired_{};
  std::array<std::uint8_t, max_lines> lines_;
  std::array<Cells, max_lines> needs_;
};

/// The weight, for ordering moves, of a line that needs this many cells.
constexpr std::uint8_t weight_of(int needed) { return needed < 5 ? 32 >> needed : 1; }

/// Gives cells in order of the weight of the lines through them.
class HeaviestFirst {
 public:
  HeaviestFirst(const BoardLines& board, const BreakerNode& node);

  /// Requires a cell in `among`, which may only shrink from call to call.
  Cell next(Cells among);

 private:
  /// Each cell's weight times 64 plus its number, or -1 once `next` has taken it.
  std::array<std::int16_t, max_cells> ranks_;
};

}  // namespace noughts::breaker
