#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "noughts/game/any_game.hpp"
#include "noughts/notation/read/board_reading.hpp"

namespace noughts {

/// A cell as someone named it: `4`, `(1,1)` or `b2`.
struct CellName {
  enum class Form : std::uint8_t { number, pair, lettered };

  /// The cell's number, or its row's.
  int number = 0;
  /// The column's number. For a letter, its place in the alphabet from 0.
  int column = 0;
  Form form = Form::number;

  static CellName pair(int row, int column) { return {row, column, Form::pair}; }
  bool operator==(const CellName&) const = default;
};

/// The numbering that `names` are in. That is `shown` if it has names of their form. Numbers
/// otherwise count as the settings say, else as a 0 or one that is too high shows, else from 0.
/// Adds to `guesses` unless it is sure.
Numbering find_numbering(const std::vector<CellName>& names, const ReadSettings& settings,
                         const Numbering& shown, ReaderGuesses& guesses);

/// Whether `numbering` has names of this form.
bool has_form(const Numbering& numbering, CellName::Form form);

/// Nothing if it is off the board. A letter is a column, and `a1` the top left whatever the base.
std::optional<Cell> find_cell(const CellName& name, int base, const AnyBoard& board);
/// The same for one number, or a row and a column.
std::optional<Cell> find_cell(const std::vector<int>& numbers, int base, const AnyBoard& board);

/// `top-L`, `lowerRight` or `middle`, as a cell of a 3x3 board.
std::optional<Cell> cell_in_words(std::string_view words);

std::string to_text(const CellName& name);

}  // namespace noughts
