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

/// The numbering that `names` are in. `shown` is one that the text shows, as a grid's labels do,
/// and is used if it has names of the same form. Otherwise the base comes from the settings, or
/// else from the numbers: on 3x3 a 0 shows that they count from 0, and a 9 that they count from 1.
/// With no evidence it is 0. Any choice that is not certain is added to `guesses`.
Numbering find_numbering(const std::vector<CellName>& names, const ReadSettings& settings,
                         const Numbering& shown, ReaderGuesses& guesses);

/// Whether `numbering` has names of this form.
bool has_form(const Numbering& numbering, CellName::Form form);

/// The cell that `name` means, or nothing if it is off the board. A letter is a column, and `a1` is
/// the top left whatever the base.
std::optional<Cell> find_cell(const CellName& name, int base, const AnyBoard& board);
/// The same for one number, or a row and a column.
std::optional<Cell> find_cell(const std::vector<int>& numbers, int base, const AnyBoard& board);

/// The cell of a 3x3 board that words such as `top-L`, `lowerRight` or `middle` name.
std::optional<Cell> cell_in_words(std::string_view words);

std::string to_text(const CellName& name);

}  // namespace noughts
