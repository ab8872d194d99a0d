#include "model.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "noughts/strategy/catalogue.hpp"

namespace noughts::model {

Geometry board(int width, int height, int line_length) {
  return Geometry::make(width, height, line_length).value();
}

std::vector<Geometry> every_geometry() {
  std::vector<Geometry> all;
  for (int width = 1; width <= max_cells; ++width) {
    for (int height = 1; width * height <= max_cells; ++height) {
      for (int length = 1; length <= std::max(width, height); ++length) {
        all.push_back(board(width, height, length));
      }
    }
  }
  return all;
}

Position position(std::string_view text) {
  Cells x = 0;
  Cells o = 0;
  for (std::size_t cell = 0; cell < text.size(); ++cell) {
    if (text[cell] == 'X') x |= Cells{1} << cell;
    if (text[cell] == 'O') o |= Cells{1} << cell;
  }
  return count(x) == count(o) ? Position{x, o} : Position{o, x};
}

SharedPolicy policy(std::string_view name, const Geometry& geometry) {
  return make_policy(name, geometry).value();
}

bool has_line(const Geometry& geometry, Cells own) {
  const auto holds = [&](int row, int column) {
    return row < geometry.height() && column >= 0 && column < geometry.width() &&
           contains(own, (row * geometry.width()) + column);
  };
  for (const Cell cell : EachCell(own)) {
    for (const auto& [down, across] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
      int run = 1;
      while (holds((cell / geometry.width()) + (run * down),
                   (cell % geometry.width()) + (run * across)))
        ++run;
      if (run >= geometry.line_length()) return true;
    }
  }
  return false;
}

std::vector<Position> all_positions(const Geometry& geometry) {
  std::vector<Position> found{Position{}};
  std::unordered_set<Position> seen;
  for (std::size_t next = 0; next < found.size(); ++next) {
    const Position from = found[next];
    if (has_line(geometry, from.waiter)) continue;
    for (const Cell cell : EachCell(geometry.free(from))) {
      if (seen.insert(from.after(cell)).second) found.push_back(from.after(cell));
    }
  }
  return found;
}

std::vector<Position> unfinished_positions(const Geometry& geometry) {
  std::vector<Position> found = all_positions(geometry);
  std::erase_if(found, [&](Position each) {
    return geometry.free(each) == 0 || has_line(geometry, each.waiter);
  });
  return found;
}

Position random_position(const Geometry& geometry, int plies, Rng& rng) {
  Position reached;
  while (reached.plies() < plies) {
    const Cells quiet =
        geometry.free(reached) & ~geometry.winning_cells(reached.mover, geometry.free(reached));
    reached = quiet == 0 ? Position{} : reached.after(draw_move(any_of(quiet), rng).cell);
  }
  return reached;
}

Outcome PlainMinimax::outcome(Position position) {
  if (const auto known = known_.find(position); known != known_.end()) return known->second;
  if (has_line(geometry_, position.waiter)) return {Value::loss, 0};
  if (geometry_.free(position) == 0) return {Value::draw, 0};
  Outcome best{Value::loss, 0};
  for (const Cell cell : EachCell(geometry_.free(position))) {
    best = std::max(best, outcome_of_move(position, cell));
  }
  return known_[position] = best;
}

Outcome PlainMinimax::outcome_of_move(Position position, Cell cell) {
  const Outcome reply = outcome(position.after(cell));
  return {opposite(reply.value), reply.plies + 1};
}

bool is_likely(std::uint64_t hits, std::uint64_t trials, double chance) {
  const double mean = static_cast<double>(trials) * chance;
  return std::abs(static_cast<double>(hits) - mean) <= 5 * std::sqrt(mean * (1 - chance));
}

}  // namespace noughts::model
