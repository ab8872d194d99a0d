#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "noughts/game/geometry.hpp"
#include "noughts/search/outcome.hpp"

namespace noughts {

/// Every position that play can reach, each with a row. The order is that of saved tables, so it
/// never changes: by the number of marks, and then by the cells from the first, with a free one
/// before X and X before O.
class PositionTable {
 public:
  using Row = std::uint32_t;
  static constexpr int max_board_size = 16;

  /// Throws a Failure on a larger board, or once stopped.
  explicit PositionTable(const Geometry& geometry, const std::stop_token& stop = {});

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] Row size() const { return static_cast<Row>(entries_.size()); }

  [[nodiscard]] Position position(Row row) const {
    return {entries_[row].mover, entries_[row].waiter};
  }
  /// The legal moves, of which there are none once the game is over.
  [[nodiscard]] Cells legal(Row row) const { return entries_[row].legal; }
  /// For the side to move, under best play.
  [[nodiscard]] Value value(Row row) const { return entries_[row].value; }
  [[nodiscard]] Value value_of_move(Row row, Cell cell) const;
  /// The row that a legal move leads to, which is always a later one.
  [[nodiscard]] Row after(Row row, Cell cell) const {
    return rows_[entries_[row].code + (entries_[row].digit * powers_[cell])] - 1;
  }

  [[nodiscard]] std::optional<Row> find(Position position) const;
  /// Finds a position by its cells: 0 for a free one, 1 for X and 2 for O.
  [[nodiscard]] std::optional<Row> find(std::span<const std::int8_t> cells) const;

  /// A number for each row, which its rotations and reflections share. They count up from 0.
  [[nodiscard]] std::vector<Row> symmetry_classes(const std::stop_token& stop = {}) const;

 private:
  struct Entry {
    /// The cells as a number in base 3.
    std::uint32_t code = 0;
    std::uint16_t mover = 0;
    std::uint16_t waiter = 0;
    std::uint16_t legal = 0;
    /// The digit that the mover's marks have in `code`: 1 for X and 2 for O.
    std::uint8_t digit = 1;
    Value value = Value::draw;
  };

  void add_moves(Entry from);
  [[nodiscard]] std::optional<Row> row_of(std::uint32_t code) const;

  Geometry geometry_;
  std::vector<std::uint32_t> powers_;
  std::vector<Entry> entries_;
  /// For each code, its row plus 1, or 0 if play cannot reach it.
  std::vector<Row> rows_;
};

/// Sets `cells` as `PositionTable::find` takes them.
void write_cells(Position position, std::span<std::int8_t> cells);

}  // namespace noughts
