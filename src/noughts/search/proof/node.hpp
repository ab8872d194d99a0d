#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "noughts/search/lines.hpp"
#include "noughts/search/table.hpp"

namespace noughts::proof {

/// The lines that one side may still complete, each with the marks that it already holds. Lines
/// along one row, column or diagonal are neighbours, in their order on the board.
class Lines {
 public:
  // Nearly all of the storage is spare, so it is neither cleared nor copied.
  Lines() {}  // NOLINT(modernize-use-equals-default)
  Lines(const Lines& other) : size_(other.size_) { std::ranges::copy(other, lines_.begin()); }
  Lines& operator=(const Lines&) = delete;

  [[nodiscard]] const Cells* begin() const { return lines_.data(); }
  [[nodiscard]] const Cells* end() const { return lines_.data() + size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Cells cells() const {
    Cells all = 0;
    for (const Cells line : *this) all |= line;
    return all;
  }

  /// Replaces the lines with those of `source` that are `wanted`. `source` may be this object
  /// itself.
  void select(std::span<const Cells> source, auto wanted) {
    unsigned kept = 0;
    for (const Cells line : source) {
      lines_[kept] = line;
      kept += wanted(line) ? 1 : 0;
    }
    size_ = kept;
  }

  void drop_through(Cells cells) {
    select(*this, [cells](Cells line) { return (line & cells) == 0; });
  }

  /// Drops each line that needs all of the `free` cells that a neighbour needs.
  void drop_dominated(Cells free);

 private:
  unsigned size_ = 0;
  std::array<Cells, max_lines> lines_;
};

/// A horizon that no game reaches.
inline constexpr int no_horizon = max_cells;

/// The question "can the attacker force a win?". The defender succeeds by a draw or by a line of
/// its own. When it has no lines, this is a Maker-Breaker game.
struct Node {
  Cells free = 0;
  bool attacker_moves = true;
  /// How many more moves the attacker may take.
  int horizon = no_horizon;
  Lines attack;
  Lines defence;

  /// `lines` is the result of `lines_in_order`.
  Node(std::span<const Cells> lines, Position position, bool mover_attacks, int moves_allowed);

  [[nodiscard]] const Lines& mover() const { return attacker_moves ? attack : defence; }
  [[nodiscard]] const Lines& waiter() const { return attacker_moves ? defence : attack; }
  [[nodiscard]] bool is_timed() const { return horizon != no_horizon; }
  /// The key's `terms` are whose move it is, the horizon, and whether the defender has lines.
  [[nodiscard]] TableKey key() const;

  /// Requires a free cell that completes no line.
  void play(Cell cell) {
    free &= ~only(cell);
    (attacker_moves ? defence : attack).drop_through(only(cell));
    if (attacker_moves && is_timed()) set_horizon(horizon - 1);
    attacker_moves = !attacker_moves;
  }

 private:
  void set_horizon(int moves);
};

/// The free cells that would complete one of `lines`.
inline Cells winning_cells(const Lines& lines, Cells free) {
  Cells cells = 0;
  for (const Cells line : lines) cells |= several(line & free) ? 0 : line & free;
  return cells;
}

}  // namespace noughts::proof
