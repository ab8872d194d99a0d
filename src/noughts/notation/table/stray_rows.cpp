#include "noughts/notation/table/stray_rows.hpp"

#include <algorithm>
#include <array>

#include "noughts/base/csv.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/read/grid_lines.hpp"
#include "noughts/notation/table/row_scanner.hpp"

namespace noughts::table {
namespace {

// The columns that give a row's position: its board, its game's id or its moves.
std::span<const std::size_t> position_columns(const Layout& layout) {
  if (layout.board) return layout.board->columns;
  if (layout.game) return {&*layout.game, 1};
  return layout.moves;
}

// Whether the row has a board, a list of moves, or a move of a numbered game.
bool holds_position(const Row& row, const Layout& layout, const ReadSettings& settings) {
  if (are_blank(row, position_columns(layout))) return false;
  if (layout.board) return layout.board->read(row, settings).has_value();
  if (layout.game) {
    return !grid::is_prose(row[*layout.game]) && layout.answer_in(row, settings.board).size() == 1;
  }
  const Result<WrittenMoves> moves = layout.moves_in(row, settings.board);
  return moves && moves->names.size() > 1;
}

// How many further lines a quoted field of `row` holds, if most of them would be rows of the table
// without the quotes. Otherwise 0.
std::size_t swallowed_lines(const Row& row, char separator, const Layout& layout,
                            const ReadSettings& settings) {
  constexpr std::size_t lines_tried = 20;
  for (std::size_t column = 0; column < row.values.size() && row.values.size() > 1; ++column) {
    if (!has(row[column], "\n")) continue;
    const std::vector lines = split(row[column], '\n');
    const auto quoted = row.values.begin() + static_cast<std::ptrdiff_t>(column);
    std::size_t rows = 0;
    std::size_t others = 0;
    Row inner;
    for (std::size_t line = 0; line < std::min(lines.size(), lines_tried); ++line) {
      // Without the quotes, the first line would have the fields before it, and the last those
      // after.
      split_csv(lines[line], separator, inner.values);
      if (line == 0) inner.values.insert(inner.values.begin(), row.values.begin(), quoted);
      if (line + 1 == lines.size())
        inner.values.insert(inner.values.end(), quoted + 1, row.values.end());
      const auto is_prose = [&](std::size_t each) { return grid::is_prose(inner[each]); };
      // A sentence such as `The board is X...O...X, so I play 1` is no row.
      if (inner.values.size() >= row.values.size() &&
          std::ranges::none_of(position_columns(layout), is_prose) &&
          holds_position(inner, layout, settings)) {
        ++rows;
      } else if (!is_blank_field(lines[line])) {
        ++others;
      }
    }
    if (rows > 1 && rows > others) return lines.size() - 1;
  }
  return 0;
}

}  // namespace

bool has_total_label(const Row& row) {
  constexpr std::size_t longest_label = 40;
  constexpr auto labels =
      std::to_array<std::string_view>({"total", "totals", "grand", "subtotal", "sum", "summary",
                                       "mean", "average", "avg", "accuracy", "count"});
  const auto first = std::ranges::find_if_not(row.values, is_blank_field);
  if (first == row.values.end() || first->size() > longest_label || is_digit(first->front()))
    return false;
  const std::string_view label = trimmed(*first, " \t*_#");
  const std::string_view word(label.begin(), std::ranges::find_if_not(label, is_ascii_letter));
  return word.size() > 2 && std::ranges::count(labels, lower_case(word)) > 0;
}

bool is_footer(const Row& row, const Layout& layout, const ReadSettings& settings) {
  if (has_total_label(row)) {
    // `Total: 12` under a list of games would read as the moves 1 and 2.
    const auto label = std::ranges::find_if_not(row.values, is_blank_field) - row.values.begin();
    return std::ranges::count(position_columns(layout), label) > 0 ||
           !holds_position(row, layout, settings);
  }
  if (!are_blank(row, position_columns(layout)) ||
      std::ranges::count_if(row.values, std::not_fn(is_blank_field)) != 1)
    return false;
  // A spreadsheet's sum under the answers has no label.
  return are_blank(row, layout.answer) ||
         parse_number<double>(trimmed(row[layout.answer[0]])) > settings.board.size();
}

void check_for_swallowed_rows(Row& row, char separator, const Layout& layout,
                              const ReadSettings& settings) {
  if (!row.is_multiline || !row.error.empty()) return;
  if (const std::size_t lines = swallowed_lines(row, separator, layout, settings))
    row.error = stray_quote_error(lines);
}

}  // namespace noughts::table
