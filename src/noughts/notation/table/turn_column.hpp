#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "noughts/notation/table/board_columns.hpp"

namespace noughts::table {

/// A column that says whose turn it is.
struct TurnColumn {
  std::size_t column = 0;
  /// The side that each value stands for, where they are not X and O but, say, 1 and -1.
  std::map<std::string, Mark, std::less<>> meanings = {};

  [[nodiscard]] std::optional<Mark> mover_in(const Row& row) const;
};

/// Reads `column` as turns. It learns what each value means from the boards where one side has more
/// marks, since the other must then be to move. Nothing if the values are not turns, as a count of
/// the moves is not.
std::optional<TurnColumn> turns_in(std::size_t column, const BoardColumns& board,
                                   std::span<const Row> sample, const ReadOptions& options);

}  // namespace noughts::table
