#include "noughts/notation/read/grid.hpp"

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

Result<BoardReading> read_lines(TextRows lines, const AnyBoard& board) {
  Result<BoardReading> reading = read_drawing(lines, {}, board);
  if (reading) return reading;
  const std::size_t rows_with_labels = grid::find_rows(lines, board.width(), board.height()).size();
  const std::optional labels = grid::take_column_labels(lines, board.width());
  if (!labels) return reading;
  const Result<BoardReading> retry = read_drawing(lines, {.of_columns = labels}, board);
  return retry || std::cmp_not_equal(rows_with_labels, board.height()) ? retry : reading;
}

// `pieces` are all the cells, or all the rows.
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
  // A separator at each end is a frame, unless the count shows that free cells lie beyond it.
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

// Rows between slashes, with a digit for each run of free cells as in chess: `x2/1o1/3`.
std::optional<CellWords> counted_cells(std::string_view line, const AnyBoard& board) {
  const std::vector rows = split(trimmed(line), '/');
  if (std::cmp_not_equal(rows.size(), board.height()) || rows.size() == 1) return std::nullopt;
  CellWords cells;
  for (std::size_t end = 0; const std::string_view row : rows) {
    const auto are_digits = [](char one, char next) { return is_digit(one) && is_digit(next); };
    if (!consists_of(row, "XxOo123456789") ||
        std::ranges::adjacent_find(row, are_digits) != row.end())
      return std::nullopt;
    for (const char symbol : row)
      is_digit(symbol) ? cells.resize(cells.size() + symbol - '0') : cells.push_back({symbol});
    end += board.width();
    if (cells.size() != end) return std::nullopt;
  }
  return cells;
}

Result<BoardReading> read_one_line(std::string_view line, const AnyBoard& board) {
  if (const std::optional cells = counted_cells(line, board)) return read_cells(*cells, board);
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
    // One row of marks between two of spaces is a drawing too.
    const auto is_full_row = [&](std::string_view line) {
      return std::cmp_greater_equal(line.size(), board.width());
    };
    if (reading || lines.size() == 1 || !std::ranges::all_of(lines, is_full_row)) return reading;
  }
  return read_lines(std::move(lines), board);
}

}  // namespace

Result<BoardReading> read_grid(TextRows lines, const AnyBoard& board) {
  if (board.ultimate() == nullptr) return read_line_or_lines(std::move(lines), board);
  const std::optional unboxed = grid::without_boxes(lines, board.width());
  Result<BoardReading> reading = read_line_or_lines(std::move(lines), board);
  if (reading || !unboxed) return reading;
  return read_line_or_lines(*unboxed, board);
}

}  // namespace noughts
