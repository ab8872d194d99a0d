#include "noughts/search/lines.hpp"

#include <algorithm>
#include <tuple>

namespace noughts {

std::vector<Cells> lines_in_order(const Geometry& geometry) {
  std::vector<Cells> lines = geometry.lines();
  if (geometry.line_length() == 1) return lines;
  const int width = geometry.width();
  std::ranges::sort(lines, {}, [width](Cells line) {
    const Cell first = lowest(line);
    const Cell second = lowest(line & ~only(first));
    const int down = (second / width) - (first / width);
    const int across = (second % width) - (first % width);
    // The same for all cells of one row, column or diagonal.
    const int track = (first / width * across) - (first % width * down);
    return std::tuple(down, across, track, first);
  });
  return lines;
}

Cells undominated_cells(Cells free, const std::array<Cells, max_cells>& companions) {
  Cells cells = free;
  // Only a cell that is still in the set may remove another. So of two cells that dominate each
  // other, one stays.
  for (const Cell cell : EachCell(free)) {
    if ((companions[cell] & cells) != only(cell)) cells &= ~only(cell);
  }
  return cells;
}

}  // namespace noughts
