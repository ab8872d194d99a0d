#pragma once

#include <optional>
#include <string_view>

#include "noughts/notation/table/sampled_columns.hpp"

namespace noughts::table {

struct AnswerColumns {
  /// As in `Layout::answer`. Empty if the table has no answers.
  ColumnIndexes columns = {};
  /// The next likeliest column. The user is told that the answers were not taken from it.
  std::optional<std::size_t> rival = {};
};

/// Finds the columns with the moves to grade, by their names. With `may_be_vague`, names such as
/// `label` or `best` count too; that is wrong beside a list of moves, where a `label` is the game's
/// result. Throws a Failure if the choice is in doubt, as between `best_move` and `agent_move`.
AnswerColumns find_answer_columns(const SampledColumns& columns, const Geometry& geometry,
                                  bool may_be_vague);

/// Throws the Failure for JSON that holds a whole table where one row was expected.
[[noreturn]] void refuse_many_answers(std::string_view cause);

}  // namespace noughts::table
