#pragma once

#include <cstdint>
#include <optional>

#include "noughts/notation/numbering.hpp"
#include "noughts/notation/read/guess.hpp"
#include "noughts/notation/read/written_marks.hpp"
#include "noughts/notation/read_position.hpp"

namespace noughts {

/// The same as the installed `ReadOptions`, but its board may also be ultimate.
struct ReadSettings {
  ReadSettings(const AnyBoard& played_on = {}, std::optional<int> counted_from = {})
      : board(played_on), base(counted_from) {}
  ReadSettings(const ReadOptions& options) : ReadSettings(options.geometry, options.base) {}

  AnyBoard board;
  std::optional<int> base;
};

/// One board's marks, and what else its notation shows.
struct BoardReading {
  /// What the cells are written with. A board of numbers may really be scores, so one of letters is
  /// preferred. A legend has in every cell that cell's own number, the one that names it, as in
  /// `1 2 3 / 4 5 6 / 7 8 9`.
  enum class Signs : std::uint8_t { letters, numbers, legend };

  WrittenMarks marks = {};
  ReaderGuesses guesses = {};
  Signs signs = Signs::letters;
  Numbering numbering = {};
  /// Whether free cells are left out, as in `{4: 'X'}`, so that the text does not show the size.
  bool is_sparse = false;
};

/// Something in a longer text that looks like a board, whether or not it could be read.
struct FoundBoard {
  Result<BoardReading> reading;
  /// Where the board begins in the text.
  std::size_t offset = 0;
  /// Whether the board is drawn on several lines, and is not a list or a string.
  bool is_drawn = false;
  /// For a board that could not be read: whether it holds an X or an O.
  bool has_letters = true;
};

inline BoardReading::Signs signs_of(const FoundBoard& found) {
  if (found.reading) return found.reading->signs;
  return found.has_letters ? BoardReading::Signs::letters : BoardReading::Signs::numbers;
}

}  // namespace noughts
