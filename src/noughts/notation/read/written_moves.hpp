#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read/cell_names.hpp"

namespace noughts {

/// Moves as the text names them. Their numbering is not yet decided, and they need not be on the
/// board.
struct WrittenMoves {
  enum class Order : std::uint8_t {
    /// The sides take turns.
    turns,
    /// The text gives all the moves to one side.
    one_side,
    /// One side's cells are listed, and then the other's: `X: 4 0, O: 8`.
    two_lists,
    /// Words that were not understood, or a lone mark, leave it open who made each move.
    unsure
  };

  std::vector<CellName> names = {};
  Order order = Order::turns;
  /// Who made the first move, if the text says.
  std::optional<Mark> first = {};
  /// The `white` of a header such as `[White "O"]`, whose mark may or may not have begun.
  std::string unclear_tag = {};
  /// For two lists, how many of `names` are in the first.
  std::size_t first_list_size = 0;
  /// What a refusal should name: the side for `one_side`, and the unknown word for `unsure`. It is
  /// empty if the doubt comes from a mark in a column of its own, as in `O,4,0,8`.
  std::string word = {};
  /// Whether the text says whose each move is.
  bool names_players = false;
  /// Whether the text has words that were not understood.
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
/// their players. The text must have been through `plain_text`.
Result<WrittenMoves> read_written_moves(std::string_view text, const AnyBoard& board);

}  // namespace noughts
