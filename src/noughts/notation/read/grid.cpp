#include "noughts/notation/read/grid.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/read/grid_columns.hpp"

namespace noughts {
namespace {

using grid::TextRows;

// Reads one cell a line: a spreadsheet's single column, or a console's list with its indexes.
Result<BoardReading> read_column(TextRows rows, const AnyBoard& board) {
  Result<BoardReading> column = read_cells(rows, board);
  if (column || grid::take_row_labels(rows, true).empty()) return column;
  for (std::string& row : rows) row = trimmed(row, " |\t");
  return read_cells(rows, board);
}

// Reads a drawing whose column labels, if it had any, have been removed.
Result<BoardReading> read_drawing(const TextRows& lines, grid::Labels labels,
                                  const AnyBoard& board) {
  TextRows rows = grid::find_rows(lines, board.width(), board.height());
  if (std::cmp_not_equal(rows.size(), board.height())) {
    if (rows.size() > 1 && consists_of(rows.front(), " |")) rows.erase(rows.begin());
    if (std::cmp_equal(rows.size(), board.size())) {
      if (Result<BoardReading> column = read_column(rows, board)) return column;
    }
    return wrong_count("the grid", grid::find_rows(lines, board.width(), board.height()).size(),
                       "row", board.height(), board);
  }
  // Numbers may be cells or labels. They are labels only if the rows make no sense otherwise.
  Result<BoardReading> reading = grid::read_rows(rows, labels, board);
  TextRows row_labels;
  for (const bool at_start : {true, false}) {
    const TextRows taken = reading ? TextRows() : grid::take_row_labels(rows, at_start);
    if (taken.empty()) continue;
    row_labels = taken;
    labels.before_rows = labels.before_rows || at_start;
    Result<BoardReading> retry = grid::read_rows(rows, labels, board);
    if (retry || at_start) reading = std::move(retry);
  }
  if (reading && labels.of_columns && !row_labels.empty()) {
    reading->numbering =
        Numbering::labelled(row_labels, grid::column_labels(*labels.of_columns, board.width()));
  }
  return reading;
}

// Reads a drawing as it stands, or failing that without a line of column labels.
Result<BoardReading> read_lines(TextRows lines, const AnyBoard& board) {
  Result<BoardReading> reading = read_drawing(lines, {}, board);
  if (reading) return reading;
  const std::size_t rows_with_labels = grid::find_rows(lines, board.width(), board.height()).size();
  const std::optional labels = grid::take_column_labels(lines, board.width());
  if (!labels) return reading;
  const Result<BoardReading> retry = read_drawing(lines, {.of_columns = labels}, board);
  return retry || std::cmp_not_equal(rows_with_labels, board.height()) ? retry : reading;
}

// Reads a line that was split at a separator. The pieces are either all the cells or all the rows.
Result<BoardReading> read_pieces(std::vector<std::string_view> pieces, const AnyBoard& board) {
  const auto fits = [&] {
    return std::cmp_equal(pieces.size(), board.size()) ||
           std::cmp_equal(pieces.size(), board.height());
  };
  // Data sets end a line with its class, such as `positive`.
  std::optional<ReaderGuess> guess;
  if (!fits() && grid::is_prose(pieces.back())) {
    guess = {"ignored " + quoted_excerpt(trimmed(pieces.back())), ReaderGuess::Kind::ignored_words};
    pieces.pop_back();
  }
  // A separator at the end of the line is a border, as in `|X|O|...|`, unless the count of pieces
  // shows that a free cell lies beyond it.
  if (!fits() && pieces.size() > 2 && pieces.back().empty()) {
    pieces.pop_back();
    if (pieces.front().empty()) pieces.erase(pieces.begin());
  }
  const TextRows words(pieces.begin(), pieces.end());
  const bool are_cells =
      std::ranges::all_of(words, [](std::string_view word) { return trimmed(word).size() <= 1; });
  Result<BoardReading> reading = wrong_count("the line", words.size(), "cell", board.size(), board);
  if (std::cmp_equal(words.size(), board.size())) {
    reading = read_cells(words, board);
  } else if (fits() && !(are_cells && std::ranges::any_of(words, [&](const auto& word) {
                           return std::cmp_not_equal(word.size(), board.width());
                         }))) {
    reading = grid::read_rows(words, {}, board);
  }
  if (reading && guess) reading->guesses.push_back(*guess);
  return reading;
}

// Whether the word has the characters of rows in chess's FEN notation, such as `x2/1o1/3`, where a
// digit counts free cells.
bool may_count_cells(std::string_view word) {
  const auto are_digits = [](char one, char next) { return is_digit(one) && is_digit(next); };
  return has(word, "/") && consists_of(word, "XxOo123456789/") &&
         std::ranges::adjacent_find(word, are_digits) == word.end();
}

// Whether a word that passes `may_count_cells` is plainly moves: `X4/O1/X8`, `4X1O/8X`, or `O4/1/8`
// where only the first has a mark.
bool is_slashed_moves(std::string_view word) {
  const auto is_like_first = [&](std::string_view piece) {
    for (std::size_t at = 0; at < piece.size(); ++at) {
      if (is_digit(piece[at]) != (is_digit(word[0]) == (at % 2 == 0))) return false;
    }
    return piece.size() % 2 == 0;
  };
  return consists_of(word.substr(1), "123456789/") ||
         std::ranges::all_of(split(word, '/'), is_like_first);
}

// Expands a word that passes `may_count_cells`.
Result<CellWords> counted_cells(std::string_view word, const AnyBoard& board) {
  const std::vector rows = split(word, '/');
  if (std::cmp_not_equal(rows.size(), board.height()))
    return wrong_count("the line", rows.size(), "row", board.height(), board);
  CellWords cells;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const char symbol : rows[row])
      is_digit(symbol) ? cells.resize(cells.size() + symbol - '0') : cells.push_back({symbol});
    if (const std::size_t width = cells.size() - (row * board.width());
        std::cmp_not_equal(width, board.width()))
      return wrong_count(fmt::format("row {}", row + 1), width, "cell", board.width(), board);
  }
  return cells;
}

Result<BoardReading> read_one_line(std::string_view line, const AnyBoard& board) {
  if (may_count_cells(trimmed(line))) {
    const Result<CellWords> cells = counted_cells(trimmed(line), board);
    if (cells) return read_cells(*cells, board);
    // The digits may be the free cells' own numbers instead, as in `1X3/X5O/7O9`.
    Result<BoardReading> reading = read_pieces(split(line, '/'), board);
    if (reading || !is_counted_board(trimmed(line), board)) return reading;
    return tl::unexpected(cells.error());
  }
  for (const char separator : {'/', ';', '|', ',', '\t'}) {
    if (has(trimmed(line, " \t"), {&separator, 1}) ||
        (separator == '\t' && std::ranges::count(line, '\t') > 1)) {
      return read_pieces(split(line, separator), board);
    }
  }
  const std::vector words = split_words(line);
  // Spaces are free cells only where nothing else is.
  const bool only_marks = consists_of(line, "XxOo ");
  const bool fills_the_board = only_marks && std::cmp_equal(line.size(), board.size());
  if (!fills_the_board && words.size() > 1) {
    Result<BoardReading> reading = read_pieces(words, board);
    const bool complete = std::cmp_equal(line.size() - std::ranges::count(line, ' '), board.size());
    if (!only_marks || complete) return reading;
  }
  const std::vector cells =
      split_characters(only_marks && (fills_the_board || words.size() > 1) ? line : trimmed(line));
  if (std::cmp_not_equal(cells.size(), board.size())) {
    return wrong_count("the line", cells.size(), "cell", board.size(), board);
  }
  Result<BoardReading> reading = read_cells({cells.begin(), cells.end()}, board);
  if (reading && fills_the_board && has(line, " "))
    reading->guesses.push_back({"read spaces as free cells", ReaderGuess::Kind::spaces_are_free});
  return reading;
}

Result<BoardReading> read_line_or_lines(TextRows lines, const AnyBoard& board) {
  TextRows written = lines;
  std::erase_if(written, [](std::string_view line) { return trimmed(line, " ").empty(); });
  if (written.size() == 1 || (written.empty() && lines.size() == 1)) {
    Result<BoardReading> reading =
        read_one_line(written.empty() ? lines.front() : written.front(), board);
    // One row of marks between two rows of spaces is a drawing too, so it is tried below.
    const auto is_full_row = [&](std::string_view line) {
      return std::cmp_greater_equal(line.size(), board.width());
    };
    if (reading || lines.size() == 1 || !std::ranges::all_of(lines, is_full_row)) return reading;
  }
  return read_lines(std::move(lines), board);
}

}  // namespace

bool is_counted_board(std::string_view word, const AnyBoard& board) {
  if (!may_count_cells(word) || std::ranges::none_of(word, is_digit) || is_slashed_moves(word))
    return false;
  const std::vector rows = split(word, '/');
  // No way of writing moves has a digit on both sides of a mark, as in `1o1`.
  const auto has_mark_inside = [](std::string_view row) {
    return row.size() > 2 && is_digit(row.front()) && is_digit(row.back());
  };
  return std::cmp_equal(rows.size(), board.height()) || std::ranges::any_of(rows, has_mark_inside);
}

Result<BoardReading> read_grid(TextRows lines, const AnyBoard& board) {
  if (board.ultimate() == nullptr) return read_line_or_lines(std::move(lines), board);
  // A drawing of ultimate may have bars only between its small boards.
  const std::optional unboxed = grid::without_boxes(lines, board.width());
  Result<BoardReading> reading = read_line_or_lines(std::move(lines), board);
  if (reading || !unboxed) return reading;
  return read_line_or_lines(*unboxed, board);
}

}  // namespace noughts
