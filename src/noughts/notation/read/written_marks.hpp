#pragma once

#include <bitset>
#include <string>

#include "noughts/game/any_game.hpp"
#include "noughts/game/setup.hpp"

namespace noughts {

/// A set of cells on any board. `Cells` has 64 bits, too few for ultimate.
using CellSet = std::bitset<Ultimate::size()>;

/// The marks that a text shows on a board of either game. No game need lead to them.
struct WrittenMarks {
  WrittenMarks() = default;
  WrittenMarks(const CellSet& x_cells, const CellSet& o_cells) : x(x_cells), o(o_cells) {}
  WrittenMarks(Marks marks) : x(marks.x), o(marks.o) {}

  [[nodiscard]] CellSet& of(Mark mark) { return mark == Mark::x ? x : o; }
  [[nodiscard]] const CellSet& of(Mark mark) const { return mark == Mark::x ? x : o; }
  [[nodiscard]] CellSet taken() const { return x | o; }
  [[nodiscard]] bool empty() const { return taken().none(); }
  /// How many more marks X has than O.
  [[nodiscard]] int lead() const {
    return static_cast<int>(x.count()) - static_cast<int>(o.count());
  }
  /// Whether this board has every mark of `earlier`, as a later board of one game does.
  [[nodiscard]] bool keeps(const WrittenMarks& earlier) const {
    return ((earlier.x & ~x) | (earlier.o & ~o)).none();
  }
  /// The same marks as the engine holds them. Requires marks that were read for a W,H,K board.
  [[nodiscard]] Marks plain() const { return {x.to_ullong(), o.to_ullong()}; }

  bool operator==(const WrittenMarks&) const = default;

  CellSet x;
  CellSet o;
};

/// The lowest cell of a set, which must not be empty.
inline Cell lowest(const CellSet& cells) {
  Cell cell = 0;
  while (!cells[cell]) ++cell;
  return cell;
}

/// The cells row by row, such as `X...O....`.
inline std::string to_text(const AnyBoard& board, const WrittenMarks& marks) {
  std::string text(board.size(), '.');
  for (Cell cell = 0; cell < board.size(); ++cell) {
    if (marks.taken()[cell]) text[cell] = marks.x[cell] ? 'X' : 'O';
  }
  return text;
}

}  // namespace noughts
