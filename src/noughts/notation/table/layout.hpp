#pragma once

#include <optional>
#include <span>
#include <string>

#include "noughts/notation/read/answer.hpp"
#include "noughts/notation/read/written_moves.hpp"
#include "noughts/notation/table/turn_column.hpp"

namespace noughts::table {

/// The columns that the user named, each as a selector for `select_columns`.
struct ColumnOptions {
  std::optional<std::string> position = {};
  std::optional<std::string> answer = {};
  std::optional<std::string> moves = {};
  /// This may also be `X` or `O`, for the side that moves in every row.
  std::optional<std::string> turn = {};
};

/// What each column holds. A row with moves and no answer is a whole game. In a row with both, the
/// moves lead to the position that is answered.
struct Layout {
  std::optional<BoardColumns> board = {};
  /// One column of text, two for a row and a column, or a column with a weight for each cell.
  ColumnIndexes answer = {};
  /// One column with a list of moves, or a column for each move.
  ColumnIndexes moves = {};
  std::optional<TurnColumn> turn = {};
  /// In place of `turn`, the side that moves in every row.
  std::optional<Mark> mover = {};
  /// The column that says who moved first.
  std::optional<TurnColumn> first = {};
  /// The column with a game's id, where each row is one move and has no board. A game's rows must
  /// follow one another.
  std::optional<std::size_t> game = {};
  /// In game records: the columns with the board's name, such as `3,3,3`, and the players' names.
  std::optional<std::size_t> size = {};
  std::optional<std::size_t> x = {};
  std::optional<std::size_t> o = {};
  /// Notes for the user on which columns were chosen.
  std::vector<std::string> guesses = {};

  /// The cells that the row's answer gives as its move, as `find_answer` describes.
  [[nodiscard]] std::vector<Mention> answer_in(const Row& row, const AnyBoard& rules) const;
  /// The row's moves. Fails unless they are plainly both sides' moves, in turn.
  [[nodiscard]] Result<WrittenMoves> moves_in(const Row& row, const AnyBoard& rules) const;
  /// Whose turn it is in this row, if the user or a column says.
  [[nodiscard]] std::optional<Mark> mover_in(const Row& row) const {
    return turn ? turn->mover_in(row) : mover;
  }
};

/// Decides what each column holds, from its name and from the rows of `sample`. The user's choices
/// come first. Fails, and lists the columns, unless it finds something to grade.
Result<Layout> find_layout(const ColumnNames& names, std::span<const Row> sample,
                           const ColumnOptions& requested, const ReadOptions& options);

}  // namespace noughts::table
