#include "noughts/notation/read/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

enum class CellContent : std::uint8_t { x, o, free, unknown };

// What a word means without looking at the other cells. Numbers are `unknown`.
CellContent content_of(std::string_view written) {
  if (written == "X" || written == "O") return written == "X" ? CellContent::x : CellContent::o;
  // Quotes round nothing are a free cell, but a lone quote is part of something else.
  const bool is_lone_quote = written == "'" || written == "\"";
  if (is_lone_quote || (written.size() == 1 && is_digit(written[0]))) return CellContent::unknown;
  const std::string lower = lower_case(trimmed(written, " \t\"'"));
  std::string_view word = lower;
  if (consists_of(word, ".-_*")) return CellContent::free;
  if (has(word, " ") || has(word, "..")) return CellContent::unknown;
  // `_X_` and `**X**` are decorated, but `X__` is three cells.
  while (word.front() == word.back() && (word.front() == '_' || word.front() == '*')) {
    word = word.substr(1, word.size() - 2);
  }
  // `Mark.X`, `Cell::Empty`, `PLAYER_O`, `#\X`: the last part names the mark. `X.O` is not such a
  // name, since what stands before its dot could be cells.
  const std::size_t qualifier = word.find_last_of(".:_\\");
  const bool qualified = qualifier != std::string::npos && qualifier + 1 < word.size() &&
                         (word.find_first_not_of("xoeb._") < qualifier || word[qualifier] == ':');
  if (qualified) word.remove_prefix(qualifier + 1);

  constexpr auto free_words = std::to_array<std::string_view>(
      {"?", "#", "~", "b", "e", "blank", "empty", "free", "n/a", "na", "nan", "nil", "none",
       "nothing", "null", "nullptr", "space", "undefined"});
  if (word == "x" || word == "cross") return CellContent::x;
  if (word == "o" || word == "nought" || word == "circle") return CellContent::o;
  return std::ranges::count(free_words, word) > 0 ? CellContent::free : CellContent::unknown;
}

// Whole numbers may be written as NumPy prints floats: `-1.`, `+1`, `1.0`.
std::optional<int> whole_number(std::string_view written) {
  written = trimmed(written, " \t\"'");
  if (written.starts_with('+')) written.remove_prefix(1);
  const std::size_t point = std::min(written.find('.'), written.size());
  if (written.find_first_not_of('0', point + 1) != std::string_view::npos) return std::nullopt;
  return parse_number<int>(written.substr(0, point));
}

using CellsByNumber = std::map<int, CellSet>;

// The numbering in which each number is the name of the cell that it stands in, if there is one. It
// tries counting from 0, counting from 1, and a keypad.
std::optional<Numbering> own_numbers(const CellsByNumber& numbers, const AnyBoard& board) {
  if (std::ranges::any_of(numbers, [](const auto& entry) { return entry.second.count() > 1; }))
    return std::nullopt;
  for (const Numbering& numbering :
       {Numbering::counted(board, 0), Numbering::counted(board, 1), Numbering::keypad(board)}) {
    const auto is_own = [&](const auto& entry) {
      return numbering.name(lowest(entry.second)) == std::to_string(entry.first);
    };
    if (std::ranges::all_of(numbers, is_own)) return numbering;
  }
  return std::nullopt;
}

// Reads a board with both letters and numbers. The numbers must be the free cells' own, as in
// `X 2 3`, or else all zeros, which are free cells or a mistyped O.
Result<BoardReading> read_numbers_beside_letters(const WrittenMarks& marks, bool has_free,
                                                 const CellsByNumber& numbers,
                                                 const AnyBoard& board) {
  const bool only_zeros = numbers.size() == 1 && numbers.contains(0);
  if (const std::optional own = own_numbers(numbers, board); own && (!only_zeros || !has_free))
    return BoardReading{.marks = marks, .numbering = *own};
  if (!only_zeros) {
    return failure(
        "beside X and O a number must be its free cell's own, counted from 0 or 1, and these are "
        "not");
  }
  const CellSet zeros = numbers.at(0);
  if (marks.o.any() && has_free)
    return failure("a zero here could be an O or a free cell; write O or a dot");
  if (marks.o.none() && (has_free || marks.x.count() > 1)) {
    return BoardReading{.marks = {marks.x, zeros}, .guesses = {{"read the digit 0 as O"}}};
  }
  return BoardReading{.marks = marks, .guesses = {{"read 0 as a free cell"}}};
}

// Reads a board whose marks are numbers. X is 1, and O is 2, -1 or 0. `has_free` says whether some
// cell is free by another sign, such as `None`.
Result<BoardReading> read_numbers_as_marks(bool has_free, CellsByNumber numbers,
                                           const AnyBoard& board) {
  using enum ReaderGuess::Kind;
  int o_number = numbers.contains(2) ? 2 : -1;
  const auto lead_over = [&](int number) {
    const auto marks = [&](int each) {
      return numbers.contains(each) ? static_cast<int>(numbers.at(each).count()) : 0;
    };
    return std::abs(marks(1) - marks(number));
  };
  // The sides' counts of marks stay close. If the count of -1s is far from that of the 1s, and the
  // count of 0s is not, then 0 is O and -1 is a free cell.
  if (!has_free && o_number == -1 && numbers.contains(-1) && lead_over(-1) > 2 &&
      lead_over(0) <= 1) {
    const WrittenMarks marks(numbers[1], numbers[0]);
    if (std::cmp_equal((marks.taken() | numbers[-1]).count(), board.size())) {
      return BoardReading{
          marks,
          {{"read 1 as X, 0 as O and -1 as a free cell, since the number of -1s does not fit O",
            one_is_x_and_zero_is_o}}};
    }
  }
  // Where something else stands for a free cell, 0 is a mark.
  if (has_free && numbers.contains(0)) o_number = 0;
  for (const auto& [number, cells] : numbers) {
    if (number != 0 && number != 1 && number != o_number) {
      return failure(
          fmt::format("cannot tell what the {} in cell {} means; marks as numbers are 1, -1 and 0, "
                      "or 1, 2 and 0",
                      number, lowest(cells)));
    }
  }
  const WrittenMarks marks(numbers[1], numbers[o_number]);
  if (marks.o.any()) {
    return BoardReading{marks,
                        {{fmt::format("read 1 as X and {} as O", o_number),
                          o_number == 0 ? one_is_x_and_zero_is_o : one_is_x}}};
  }
  if (marks.x.any()) return BoardReading{marks, {{"read 1 as X and 0 as a free cell", one_is_x}}};
  return BoardReading{marks, {{"read 0 as a free cell"}}};
}

std::optional<bool> truth_of(std::string_view written) {
  if (written.size() < 4) return std::nullopt;
  const std::string word = lower_case(trimmed(written, " \t\"'"));
  return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

// Reads a board with `true` and `false` in it. False is O only where something else, such as
// `null`, stands for a free cell.
Result<BoardReading> read_truths(CellWords words, const AnyBoard& board) {
  const bool false_is_o = std::ranges::none_of(words, is_mark_word) &&
                          std::ranges::any_of(words, [](auto& word) { return !truth_of(word); });
  const auto trues =
      std::ranges::count_if(words, [](auto& word) { return truth_of(word).value_or(false); });
  if (trues > 0 && !false_is_o && (trues > 1 || std::ranges::any_of(words, is_mark_word))) {
    return failure(
        "true and false cannot tell X, O and free cells apart; write null for the free ones");
  }
  for (std::string& word : words) {
    if (const std::optional truth = truth_of(word); truth && *truth) {
      word = "X";
    } else if (truth) {
      word = false_is_o ? "O" : ".";
    }
  }
  Result<BoardReading> reading = read_cells(words, board);
  if (!reading) return reading;
  if (trues > 0 || false_is_o) reading->signs = BoardReading::Signs::numbers;
  reading->guesses.push_back({fmt::format("read {}false as {}", trues > 0 ? "true as X and " : "",
                                          false_is_o ? "O" : "a free cell")});
  return reading;
}

}  // namespace

bool is_cell_word(std::string_view word) {
  return content_of(word) != CellContent::unknown || truth_of(word).has_value();
}

bool is_mark_word(std::string_view word) {
  const CellContent content = content_of(word);
  return content == CellContent::x || content == CellContent::o;
}

Result<BoardReading> read_cells(const CellWords& words, const AnyBoard& board) {
  if (std::ranges::any_of(words, [](std::string_view word) { return truth_of(word).has_value(); }))
    return read_truths(words, board);
  WrittenMarks marks;
  bool has_free = false;
  CellsByNumber numbers;
  for (Cell cell = 0; cell < board.size(); ++cell) {
    const CellContent content = content_of(words[cell]);
    if (content == CellContent::free) {
      has_free = true;
    } else if (content != CellContent::unknown) {
      (content == CellContent::x ? marks.x : marks.o).set(cell);
    } else if (const std::optional number = whole_number(words[cell])) {
      numbers[*number].set(cell);
    } else {
      return failure(fmt::format("unknown mark {} in cell {}; write X, O, or a dot for a free cell",
                                 quoted_excerpt(trimmed(words[cell])), cell));
    }
  }
  if (numbers.empty()) return BoardReading{marks};
  if (!marks.empty()) return read_numbers_beside_letters(marks, has_free, numbers, board);
  if (const std::optional own = has_free ? std::nullopt : own_numbers(numbers, board))
    return BoardReading{.signs = BoardReading::Signs::legend, .numbering = *own};
  Result<BoardReading> reading = read_numbers_as_marks(has_free, std::move(numbers), board);
  if (reading) reading->signs = BoardReading::Signs::numbers;
  return reading;
}

tl::unexpected<Error> wrong_count(std::string_view where, std::size_t found, std::string_view noun,
                                  int needed, const AnyBoard& board) {
  return failure(fmt::format("{} has {} {}{}, but a {}x{} board needs {}", where, found, noun,
                             found == 1 ? "" : "s", board.width(), board.height(), needed),
                 std::cmp_greater(found, needed) && board.plain() != nullptr ? Error::Remedy::board
                                                                             : Error::Remedy::none);
}

}  // namespace noughts
