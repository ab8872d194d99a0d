#pragma once

#include <optional>
#include <span>
#include <string>

#include "noughts/notation/read/answer.hpp"
#include "noughts/notation/read/written_moves.hpp"
#include "noughts/notation/table/turn_column.hpp"

namespace noughts::table {

/// Columns as a user names them, in the terms of `select_columns`.
struct ColumnOptions {
  std::optional<std::string> position = {};
  std::optional<std::string> answer = {};
  std::optional<std::string> moves = {};
  /// Or `X` or `O`, for the side that moves in every row.
  std::optional<std::string> turn = {};
};

/// What each column holds. With moves and no answer a row is a whole game, and with both the moves
/// lead to its position.
struct Layout {
  std::optional<BoardColumns> board = {};
  /// One with text, a row and a column, or a weight for each cell.
  ColumnIndexes answer = {};
  /// One with a list, or one for each move.
  ColumnIndexes moves = {};
  std::optional<TurnColumn> turn = {};
  /// In place of `turn`, the side that moves in every row.
  std::optional<Mark> mover = {};
  /// Who began.
  std::optional<TurnColumn> first = {};
  /// Where a row is one move and has no position: what its game's rows, which follow one another,
  /// share.
  std::optional<std::size_t> game = {};
  /// A record's board, as `W,H,K` or `ultimate`, and the names of its players.
  std::optional<std::size_t> size = {};
  std::optional<std::size_t> x = {};
  std::optional<std::size_t> o = {};
  /// Which columns were chosen.
  std::vector<std::string> guesses = {};

  [[nodiscard]] std::vector<Mention> answer_in(const Row& row, const AnyBoard& rules) const;
  /// Fails unless they are plainly both sides' moves, in turn.
  [[nodiscard]] Result<WrittenMoves> moves_in(const Row& row, const AnyBoard& rules) const;
  /// Nothing unless the user or a column says.
  [[nodiscard]] std::optional<Mark> mover_in(const Row& row) const {
    return turn ? turn->mover_in(row) : mover;
  }
};

/// Fails, and lists the columns, unless it finds something to grade.
Result<Layout> find_layout(const ColumnNames& names, std::span<const Row> sample,
                           const ColumnOptions& requested, const ReadOptions& options);

}  // namespace noughts::table
