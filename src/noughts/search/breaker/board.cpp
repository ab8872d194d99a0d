#include "noughts/search/breaker/board.hpp"

namespace noughts::breaker {

BoardLines::BoardLines(const Geometry& geometry)
    : size(geometry.size()),
      lines(lines_in_order(geometry)),
      symmetries(Symmetry::all_of(geometry)) {
  const auto shape_of = [](Cells line) { return line >> lowest(line); };
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const bool turns = line > 0 && shape_of(lines[line]) != shape_of(lines[line - 1]);
    direction.push_back(line == 0 ? 0 : direction.back() + (turns ? 1 : 0));
    CellBytes& bytes = stencil.emplace_back();
    for (const Cell cell : EachCell(lines[line])) bytes[cell] = UINT8_MAX;
  }
}

}  // namespace noughts::breaker
