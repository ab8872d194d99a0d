#include "noughts/strategy/position_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/failure.hpp"
#include "noughts/game/symmetry.hpp"
#include "noughts/notation/print.hpp"

namespace noughts {

PositionTable::PositionTable(const Geometry& geometry, const std::stop_token& stop)
    : geometry_(geometry), powers_(geometry.size()) {
  if (geometry.size() > max_board_size) {
    refuse(fmt::format("a table of every position takes a board of up to {} cells, and {} has {}",
                       max_board_size, to_text(geometry), geometry.size()));
  }
  std::uint32_t codes = 1;
  for (Cell cell = geometry.size() - 1; cell >= 0; --cell)
    powers_[cell] = std::exchange(codes, 3 * codes);
  rows_.resize(codes);
  entries_.push_back({.legal = static_cast<std::uint16_t>(geometry.all())});
  for (Row layer = 0, end = 0; layer < size(); layer = end) {
    end = size();
    std::ranges::sort(entries_.begin() + layer, entries_.end(), {}, &Entry::code);
    for (Row row = layer; row < end; ++row) {
      throw_if_stopped(stop);
      rows_[entries_[row].code] = row + 1;
      add_moves(entries_[row]);
    }
  }
  for (Row row = size(); row-- > 0;) {
    throw_if_stopped(stop);
    if (legal(row) != 0) entries_[row].value = Value::loss;
    for (const Cell cell : EachCell(legal(row)))
      entries_[row].value = std::max(value(row), value_of_move(row, cell));
  }
}

void PositionTable::add_moves(Entry from) {
  for (const Cell cell : EachCell(from.legal)) {
    const std::uint32_t code = from.code + (from.digit * powers_[cell]);
    // Mark the position as seen. Its row is known only once all those with as many marks have been
    // sorted.
    if (std::exchange(rows_[code], 1) != 0) continue;
    const Position next = Position{from.mover, from.waiter}.after(cell);
    const bool is_lost = geometry_.has_line(next.waiter);
    entries_.push_back({.code = code,
                        .mover = static_cast<std::uint16_t>(next.mover),
                        .waiter = static_cast<std::uint16_t>(next.waiter),
                        .legal = static_cast<std::uint16_t>(is_lost ? 0 : geometry_.free(next)),
                        .digit = static_cast<std::uint8_t>(3 - from.digit),
                        .value = is_lost ? Value::loss : Value::draw});
  }
}

Value PositionTable::value_of_move(Row row, Cell cell) const {
  return opposite(value(after(row, cell)));
}

std::optional<PositionTable::Row> PositionTable::row_of(std::uint32_t code) const {
  return rows_[code] == 0 ? std::nullopt : std::optional(rows_[code] - 1);
}

std::optional<PositionTable::Row> PositionTable::find(Position position) const {
  std::uint32_t code = 0;
  for (const Cell cell : EachCell(position.taken()))
    code += (contains(position.held_by(Mark::x), cell) ? 1 : 2) * powers_[cell];
  return row_of(code);
}

std::optional<PositionTable::Row> PositionTable::find(std::span<const std::int8_t> cells) const {
  if (cells.size() != powers_.size()) return std::nullopt;
  std::uint32_t code = 0;
  for (const std::int8_t digit : cells) {
    if (digit < 0 || digit > 2) return std::nullopt;
    code = (3 * code) + static_cast<std::uint8_t>(digit);
  }
  return row_of(code);
}

std::vector<PositionTable::Row> PositionTable::symmetry_classes(const std::stop_token& stop) const {
  const std::vector symmetries = Symmetry::all_of(geometry_);
  std::vector<Row> classes(size(), size());
  for (Row row = 0, next = 0; row < size(); ++row) {
    throw_if_stopped(stop);
    if (classes[row] != size()) continue;
    for (const Symmetry& symmetry : symmetries)
      classes[find(symmetry.map(position(row))).value_or(row)] = next;
    ++next;
  }
  return classes;
}

void write_cells(Position position, std::span<std::int8_t> cells) {
  std::ranges::fill(cells, 0);
  for (const Cell cell : EachCell(position.held_by(Mark::x))) cells[cell] = 1;
  for (const Cell cell : EachCell(position.held_by(Mark::o))) cells[cell] = 2;
}

}  // namespace noughts
