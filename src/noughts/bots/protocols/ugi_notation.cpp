#include "noughts/bots/protocols/ugi_notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/protocols/engine.hpp"
#include "noughts/game/game.hpp"
#include "noughts/notation/print.hpp"

namespace noughts::ugi {
namespace {

// Rows from the top, with a count for each run of free cells: `x2/1o1/3`. Nothing for other forms.
std::optional<Marks> marks_in_rows(const Geometry& geometry, std::string_view text) {
  const std::string rows = lower_case(text);
  if (!consists_of(rows, "xo/0123456789") || std::ssize(split(rows, '/')) != geometry.height())
    return std::nullopt;
  Marks marks;
  Cell cell = 0;
  for (std::string_view row : split(rows, '/')) {
    const Cell end = cell + geometry.width();
    while (!row.empty() && cell < end) {
      const std::string_view digits = row.substr(0, row.find_first_of("xo"));
      const int run = digits.empty() ? 1 : parse_number<std::uint8_t>(digits).value_or(0);
      if (run == 0 || digits.starts_with('0')) return std::nullopt;
      if (digits.empty()) (row.front() == 'x' ? marks.x : marks.o) |= only(cell);
      cell += run;
      row.remove_prefix(std::max<std::size_t>(digits.size(), 1));
    }
    if (!row.empty() || cell != end) return std::nullopt;
  }
  return marks;
}

// Engines for all m,n,k games put the numbers of rows and columns and the line's length before a
// position. This checks those against `geometry`, and returns the remaining words.
UgiWords without_size(const Geometry& geometry, UgiWords words) {
  if (!words.empty() && words[0] == "mnk") words = words.subspan(1);
  if (words.size() < 4 ||
      !consists_of(fmt::format("{}", fmt::join(words.first(3), "")), "0123456789") ||
      !has(words[3], "/"))
    return words;
  const std::string size = fmt::format("{},{},{}", words[1], words[0], words[2]);
  if (size != to_text(geometry))
    refuse(fmt::format("it is for --board {}, not {}", size, to_text(geometry)));
  return words.subspan(3);
}

ParsedPosition read_plain_fen(const Geometry& geometry, UgiWords words) {
  words = without_size(geometry, words);
  if (words.empty()) refuse("a position is missing");
  if (words[0] == "startpos") return {{AnyGame(geometry)}};
  const std::string mover = words.size() > 1 ? lower_case(words[1]) : "";
  const std::optional marks = marks_in_rows(geometry, words[0]);
  const ParsedPosition parsed =
      marks ? ParsedPosition{position_with(geometry, *marks, mover), Notation::names}
            : ParsedPosition{require(read_setup(geometry, words))};
  if (mover == (parsed.shown.to_move() == Mark::x ? "o" : "x") && !parsed.shown.game.over())
    refuse(fmt::format("the marks show that {} is to move", letter(parsed.shown.to_move())));
  return parsed;
}

ParsedPosition read_fen(const AnyBoard& board, UgiWords words) {
  if (board.plain() != nullptr) return read_plain_fen(*board.plain(), words);
  if (!words.empty() && words[0] == "startpos") return {{AnyGame(board)}};
  return {require(read_setup(board, words))};
}

void play_moves(const AnyBoard& board, UgiWords moves, ParsedPosition& parsed) {
  for (const std::string_view move : moves) {
    parsed.notation = notation_of(move);
    if ((parsed.notation == Notation::numbers) != (notation_of(moves[0]) == Notation::numbers)) {
      refuse(
          "its moves are both numbers and names, so the other engine may have misread ours; set "
          "the option Notation, or --notation");
    }
    if (!parsed.shown.game.play(read_move(board, move).value_or(-1)))
      refuse("illegal move " + quoted_excerpt(move));
  }
}

}  // namespace

Notation notation_of(std::string_view move) {
  if (move.empty() || !is_ascii_letter(move.front())) return Notation::numbers;
  return lower_case(move) == move ? Notation::names : Notation::capitals;
}

std::string write_move(const AnyBoard& board, Cell cell, Notation notation) {
  if (notation == Notation::numbers) return std::to_string(cell);
  constexpr int letters = 26;
  const char a = notation == Notation::names ? 'a' : 'A';
  const int column = cell % board.width();
  std::string name(column < letters ? 0 : 1, static_cast<char>(a + (column / letters) - 1));
  name += static_cast<char>(a + (column % letters));
  return name + std::to_string(board.height() - (cell / board.width()));
}

std::optional<Cell> read_move(const AnyBoard& board, std::string_view move) {
  const std::optional number = parse_number<Cell>(move);
  const std::string name = lower_case(move);
  for (Cell cell = 0; cell < board.size(); ++cell) {
    if (number ? number == cell : name == write_move(board, cell, Notation::names)) return cell;
  }
  return std::nullopt;
}

Result<ParsedPosition> read_position(const AnyBoard& board, UgiWords words) {
  return attempt([&] {
    if (words.empty() || (words[0] != "fen" && words[0] != "startpos"))
      refuse("expected startpos or fen");
    const auto moves = std::ranges::find(words, "moves");
    ParsedPosition parsed = words[0] == "fen" ? read_fen(board, {words.begin() + 1, moves})
                                              : ParsedPosition{{AnyGame(board)}};
    if (words[0] == "startpos" && moves != words.begin() + 1)
      refuse("expected moves after startpos");
    if (moves != words.end()) play_moves(board, {moves + 1, words.end()}, parsed);
    return parsed;
  });
}

}  // namespace noughts::ugi
