#include "noughts/game/geometry.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "noughts/game/message_parts.hpp"

namespace noughts {

Result<Geometry> Geometry::make(int width, int height, int line_length) {
  if (width < 1 || height < 1 || line_length < 1) {
    return failure("width, height and line length must each be at least 1");
  }
  const std::string shape = std::to_string(width) + "x" + std::to_string(height);
  if (width > max_cells / height) {
    return failure(shape + " has more than the 64 cells that a board may have");
  }
  if (line_length > std::max(width, height)) {
    return failure("a line of " + std::to_string(line_length) + " does not fit on " + shape);
  }
  return Geometry(width, height, line_length);
}

Geometry::Geometry(int width, int height, int line_length)
    : width_(width), height_(height), line_length_(line_length) {
  constexpr std::array<std::pair<int, int>, 4> slopes{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
  // A line of one cell is the same line in every direction.
  const std::size_t distinct = line_length == 1 ? 1 : slopes.size();
  for (std::size_t index = 0; index < distinct; ++index) {
    const auto [down, across] = slopes[index];
    Cells starts = 0;
    for (const Cell cell : EachCell(all())) {
      const int last_row = (cell / width) + (down * (line_length - 1));
      const int last_column = (cell % width) + (across * (line_length - 1));
      if (last_row < height && last_column >= 0 && last_column < width) starts |= only(cell);
    }
    // A direction without lines keeps step 0, so that no shift by it can reach 64.
    if (starts != 0) directions_[index] = {.step = (down * width) + across, .starts = starts};
  }
}

Cells Geometry::centre() const {
  Cells middle = 0;
  for (const int row : {(height_ - 1) / 2, height_ / 2}) {
    for (const int column : {(width_ - 1) / 2, width_ / 2}) middle |= only(cell_at(row, column));
  }
  return middle;
}

Cells Geometry::corners() const {
  return only(0) | only(width_ - 1) | only(size() - width_) | only(size() - 1);
}

Cells Geometry::edges() const {
  Cells border = 0;
  for (int row = 0; row < height_; ++row) {
    border |= only(cell_at(row, 0)) | only(cell_at(row, width_ - 1));
  }
  for (int column = 0; column < width_; ++column) {
    border |= only(column) | only(cell_at(height_ - 1, column));
  }
  return border & ~corners();
}

std::vector<Cells> Geometry::lines_within(Cells cells) const {
  std::vector<Cells> found;
  for (const auto [step, starts] : directions_) {
    Cells first_line = 0;
    for (int index = 0; index < line_length_; ++index) first_line |= only(index * step);
    for (const Cell start : EachCell(starts & cells)) {
      if (((first_line << start) & ~cells) == 0) found.push_back(first_line << start);
    }
  }
  return found;
}

bool Geometry::has_line(Cells own) const {
  Cells complete = 0;
  for (const auto [step, starts] : directions_) {
    Cells held = starts;
    for (int index = 0; index < line_length_; ++index) held &= own >> (index * step);
    complete |= held;
  }
  return complete != 0;
}

Cells Geometry::winning_cells(Cells own, Cells open) const {
  Cells covered = 0;
  for (const auto [step, starts] : directions_) {
    // Both sets name lines by their first cell.
    Cells no_gap = starts;
    Cells at_most_one_gap = starts;
    for (int index = 0; index < line_length_; ++index) {
      const Cells held = own >> (index * step);
      at_most_one_gap = (at_most_one_gap & held) | no_gap;
      no_gap &= held;
    }
    for (int index = 0; index < line_length_; ++index) covered |= at_most_one_gap << (index * step);
  }
  return covered & open & ~own;
}

Status Geometry::status(Position position) const {
  if (has_line(position.waiter)) return won_by(other(position.to_move()));
  return free(position) == 0 ? Status::draw : Status::ongoing;
}

LegalMoves Geometry::moves(Position position) const {
  LegalMoves moves;
  for (const Cell cell : EachCell(free(position))) moves.add(cell);
  return moves;
}

Result<void> check_move(const Geometry& geometry, Position position, Cell cell) {
  if (geometry.status(position) != Status::ongoing)
    return detailed_failure("the game is ", "already over");
  if (cell < 0 || cell >= geometry.size()) {
    return detailed_failure("there is ", "no cell " + std::to_string(cell) +
                                             "; cells run from 0 to " +
                                             std::to_string(geometry.size() - 1));
  }
  if (contains(position.taken(), cell))
    return detailed_failure("cell " + std::to_string(cell) + " is ", "taken");
  return {};
}

}  // namespace noughts
