#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "noughts/game/any_game.hpp"

namespace noughts {

/// The name that a user or a program gives to each cell, such as `1` to `9` or `a1` to `c3`. A
/// default Numbering stands for an unknown one: `names` is empty, and `name` counts from 0.
class Numbering {
 public:
  using Names = std::vector<std::string>;

  Numbering() = default;
  explicit Numbering(Names names) : names_(std::move(names)) {}

  /// Numbers in reading order, from `base`.
  static Numbering counted(const AnyBoard& board, int base);
  /// Numbers as on a keypad, with 1 at the bottom left.
  static Numbering keypad(const AnyBoard& board);
  /// `(row,column)`.
  static Numbering paired(const AnyBoard& board, int base);
  /// A letter for the column and a number for the row, with `a1` at the top left.
  static Numbering lettered(const AnyBoard& board);
  /// Names made of a drawn grid's labels: `b2` if one axis has letters, and otherwise
  /// `(row,column)`.
  static Numbering labelled(const Names& rows, const Names& columns);

  [[nodiscard]] const Names& names() const { return names_; }
  [[nodiscard]] bool is_known() const { return !names_.empty(); }
  [[nodiscard]] bool counts_from_zero() const { return names_.empty() || names_.front() == "0"; }

  [[nodiscard]] std::string name(Cell cell) const;
  /// The cell with exactly this name. Nothing if there is none, or if the numbering is not known.
  [[nodiscard]] std::optional<Cell> find(std::string_view name) const;

 private:
  Names names_;
};

}  // namespace noughts
