#pragma once

#include <string_view>

#include "noughts/notation/read/board_reading.hpp"
#include "noughts/notation/table/row.hpp"

namespace noughts::table {

/// Fills in the row's `values` from its `json`, or else sets its `error`. New keys are added to
/// `names`. The messages of a chat become a column for each role, such as `messages.user`, which
/// holds the last message in that role.
void read_json_row(Row& row, ColumnNames& names);

/// Whether `json` is an array of several boards, as its first and last items show.
bool is_list_of_boards(std::string_view json, const ReadSettings& settings);

/// Whether an object is a whole table and not a row of one: its rows are under a key or keyed by
/// their ids, or it has a key for each column, as pandas writes by default.
bool is_whole_table(const Row& row, const ReadSettings& settings);

}  // namespace noughts::table
