#pragma once

#include <cstddef>

#include "noughts/notation/table/layout.hpp"

/// Recognises rows that parse, and yet are not one move or one game.
namespace noughts::table {

/// Whether the row's first field is a label such as `Total` or `Mean`.
bool has_total_label(const Row& row);

/// Whether the row is a total or a remark under the table. Such a row has no position, though it
/// may have a number where the others have their answers.
bool is_footer(const Row& row, const Layout& layout, const ReadSettings& settings);

/// Sets the row's error if other rows of the table are inside one of its fields. That happens to
/// CSV written without escaping, where one answer opens a quote and a later one happens to close
/// it.
void check_for_swallowed_rows(Row& row, char separator, const Layout& layout,
                              const ReadSettings& settings);

}  // namespace noughts::table
