#include "noughts/bots/console/layout.hpp"

#include <algorithm>
#include <set>

#include "noughts/base/text.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {
namespace {

// Nothing between two separators is a blank, and neither quotes nor Ruby's colons are part of a
// cell.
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

struct Reading {
  Drawing drawing{};
  std::set<std::string_view> strangers;
};

std::optional<Reading> read_at(const Layout& layout, const Grid& grid, int top) {
  for (const auto& [spot, symbol] : layout.frame) {
    if (grid.at(top + spot.row, spot.column) != symbol) return std::nullopt;
  }
  Reading reading;
  for (Cell cell = 0; cell < 9; ++cell) {
    const auto [row, column] = layout.spots[cell];
    const std::string_view symbol = grid.at(top + row, column);
    if (symbol == layout.blanks[cell]) continue;
    // Some change the case of a winning line.
    const auto* mark = std::ranges::find(layout.marks, symbol);
    if (mark == layout.marks.end())
      mark = std::ranges::find(layout.marks, lower_case(symbol), lower_case);
    if (mark != layout.marks.end()) {
      reading.drawing[mark - layout.marks.begin()] |= only(cell);
    } else if (!layout.blanks[cell].empty()) {
      reading.strangers.insert(symbol);
    }
  }
  return reading;
}

}  // namespace

Grid::Grid(const Lines& lines, View view) {
  constexpr std::size_t most_lines = 200;
  for (const std::string& line : std::span(lines).last(std::min(lines.size(), most_lines))) {
    if (view.keeps_prose || !is_prose(line))
      rows_.push_back(view.by_words ? words_of(line) : split_characters(line));
  }
}

std::string_view Grid::at(int row, int column) const {
  return column >= 0 && column < width(row) ? rows_[row][column] : " ";
}

// From the end, so that boards which touch are cut at the right rows.
std::vector<Drawing> Layout::boards_in(const Lines& lines) const {
  const Grid grid(lines, view);
  std::vector<Drawing> boards;
  for (int top = grid.height() - 1 - spots.back().row; top >= 0; --top) {
    const std::optional reading = read_at(*this, grid, top);
    if (!reading || !reading->strangers.empty()) continue;
    boards.insert(boards.begin(), reading->drawing);
    top -= spots.back().row;
  }
  return boards;
}

std::optional<std::string> Layout::stranger_in(const Lines& lines) const {
  const Grid grid(lines, view);
  for (int top = grid.height() - 1 - spots.back().row; top >= 0; --top) {
    const std::optional reading = read_at(*this, grid, top);
    if (reading && reading->strangers.size() == 1 && reading->drawing[0] != 0)
      return std::string(*reading->strangers.begin());
  }
  return std::nullopt;
}

}  // namespace noughts::console
