#include "noughts/bots/console/layout.hpp"

#include <algorithm>
#include <set>

#include "noughts/base/text.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {
namespace {

// Cuts a line into words and separators. Where two separators meet, a space is put between them for
// the blank cell. Quotes, and the colon of a Ruby symbol such as `:x`, are dropped.
std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  bool is_after_separator = true;
  const std::vector pieces = pieces_of(line);
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const Piece& piece = pieces[at];
    const bool starts_a_symbol = piece.text == ":" && is_letter(line.substr(piece.end(), 1)) &&
                                 (at == 0 || pieces[at - 1].kind == Piece::Kind::sign);
    if (piece.is_one_of("'\"") || starts_a_symbol) continue;
    const bool separates = piece.is_one_of("|│║┃¦,:;![]()");
    if (separates && is_after_separator) words.emplace_back(" ");
    is_after_separator = separates;
    const bool is_negative = piece.text == "-" && at + 1 < pieces.size() &&
                             pieces[at + 1].kind == Piece::Kind::number &&
                             pieces[at + 1].at == piece.end();
    words.push_back(is_negative ? line.substr(piece.at, pieces[++at].end() - piece.at)
                                : piece.text);
  }
  if (is_after_separator) words.emplace_back(" ");
  return words;
}

struct BoardMatch {
  DrawnBoard board{};
  std::set<std::string_view> unknown_symbols;
};

std::optional<BoardMatch> read_at(const BoardLayout& layout, const Grid& grid, int top) {
  for (const auto& [point, symbol] : layout.frame) {
    if (grid.at(top + point.row, point.column) != symbol) return std::nullopt;
  }
  BoardMatch match;
  for (Cell cell = 0; cell < 9; ++cell) {
    const auto [row, column] = layout.points[cell];
    const std::string_view symbol = grid.at(top + row, column);
    if (symbol == layout.blanks[cell]) continue;
    // Some programs change the case of the marks in a winning line.
    const auto* mark = std::ranges::find(layout.marks, symbol);
    if (mark == layout.marks.end())
      mark = std::ranges::find(layout.marks, lower_case(symbol), lower_case);
    if (mark != layout.marks.end()) {
      match.board[mark - layout.marks.begin()] |= only(cell);
    } else if (!layout.blanks[cell].empty()) {
      match.unknown_symbols.insert(symbol);
    }
  }
  return match;
}

}  // namespace

Grid::Grid(const ScreenLines& lines, GridMode mode) {
  constexpr std::size_t most_lines = 200;
  for (const std::string& line : std::span(lines).last(std::min(lines.size(), most_lines))) {
    if (mode.keeps_prose || !is_prose(line))
      rows_.push_back(mode.by_words ? words_of(line) : split_characters(line));
  }
}

std::string_view Grid::at(int row, int column) const {
  return column >= 0 && column < width(row) ? rows_[row][column] : " ";
}

// The search goes upwards and skips each board that it finds. Otherwise two boards with no line
// between them would also match across their border.
std::vector<DrawnBoard> BoardLayout::boards_in(const ScreenLines& lines) const {
  const Grid grid(lines, mode);
  std::vector<DrawnBoard> boards;
  for (int top = grid.height() - 1 - points.back().row; top >= 0; --top) {
    const std::optional match = read_at(*this, grid, top);
    if (!match || !match->unknown_symbols.empty()) continue;
    boards.insert(boards.begin(), match->board);
    top -= points.back().row;
  }
  return boards;
}

std::optional<std::string> BoardLayout::unknown_symbol_in(const ScreenLines& lines) const {
  const Grid grid(lines, mode);
  for (int top = grid.height() - 1 - points.back().row; top >= 0; --top) {
    const std::optional match = read_at(*this, grid, top);
    if (match && match->unknown_symbols.size() == 1 && match->board[0] != 0)
      return std::string(*match->unknown_symbols.begin());
  }
  return std::nullopt;
}

}  // namespace noughts::console
