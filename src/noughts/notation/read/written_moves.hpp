#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read/cell_names.hpp"

namespace noughts {

/// Moves as they were named, which need not be on the board.
struct WrittenMoves {
  enum class Order : std::uint8_t {
    /// The sides take turns.
    turns,
    /// All are said to be one side's.
    one_side,
    /// One side's, and then the other's.
    two_lists,
    /// Words that were not understood, or a lone mark, leave it open whose they are.
    unsure
  };

  std::vector<CellName> names = {};
  Order order = Order::turns;
  /// Who made the first move, if the text says.
  std::optional<Mark> first = {};
  /// As in `Statements`.
  std::string unclear_tag = {};
  /// For two lists, how many of `names` are in the first.
  std::size_t first_list_size = 0;
  /// The one side, or the word that was not understood. Empty for a mark in a column of its own.
  std::string word = {};
  /// Whether the text says whose each move is.
  bool names_players = false;
  /// Whether it has words that were not understood.
  bool has_prose = false;
  /// What cells count from, if the text says.
  std::optional<int> base = {};
  /// The numbering of a grid of the cells' own numbers, if the text has one.
  Numbering shown = {};
  /// Whether pairs were written with the column first. In `names` the row is always first.
  bool is_column_first = false;
  ReaderGuesses guesses = {};
};

/// Reads cells, (row, column) pairs or names such as `b2`, in any punctuation, with or without
/// their players. Requires `plain_text`.
Result<WrittenMoves> read_written_moves(std::string_view text, const AnyBoard& board);

}  // namespace noughts
