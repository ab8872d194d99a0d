#include "noughts/notation/read/literal_board.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/read/dictionary.hpp"
#include "noughts/notation/read/grid.hpp"
#include "noughts/notation/read/observation.hpp"

namespace noughts {
namespace {

Result<BoardReading> read_string(std::string_view text, const AnyBoard& board) {
  std::string unescaped = replace_all(text, "\\n", "\n");
  if (unescaped.ends_with('\n')) unescaped.pop_back();
  const std::vector lines = split(unescaped, '\n');
  return read_grid({lines.begin(), lines.end()}, board);
}

// Reads a list with one item too many. Programs that count cells from 1 leave index 0 unused.
Result<BoardReading> read_after_placeholder(const CellWords& words, const AnyBoard& board) {
  const bool has_letters = std::ranges::any_of(words, is_mark_word);
  const bool is_used =
      is_mark_word(words.front()) ||
      (!has_letters && words.front() != "0" && std::ranges::count(words, words.front()) > 1 &&
       !is_cell_word(words.front()));
  if (is_used) {
    return failure(fmt::format(
        "the list has {} cells, one too many, and the first is no placeholder", words.size()));
  }
  Result<BoardReading> reading = read_cells({words.begin() + 1, words.end()}, board);
  if (reading) {
    reading->guesses.push_back({"took index 0 for a placeholder, and index 1 for the top left",
                                ReaderGuess::Kind::placeholder});
    reading->numbering = Numbering::counted(board, 1);
  }
  return reading;
}

// Reads a list of cells, or a list of rows as strings.
Result<BoardReading> read_flat(const std::vector<Literal>& items, const AnyBoard& board) {
  CellWords words;
  std::string as_rows;
  std::size_t longest = 0;
  for (const Literal& item : items) {
    words.push_back(single_value(item).value_or(""));
    as_rows += words.back() + '\n';
    longest =
        std::max(longest, is_cell_word(words.back()) && !item.is_quoted ? 0 : words.back().size());
  }
  if (std::cmp_equal(words.size(), board.size())) return read_cells(words, board);
  if (std::cmp_equal(words.size(), board.size() + 1)) return read_after_placeholder(words, board);
  if (std::cmp_greater_equal(longest, board.width()) &&
      std::cmp_greater_equal(words.size(), board.height())) {
    return read_string(as_rows, board);
  }
  return wrong_count("the list", words.size(), "cell", board.size(), board);
}

// Reads a list of rows, each a list of cells.
Result<BoardReading> read_nested(const std::vector<Literal>& rows, const AnyBoard& board) {
  if (std::cmp_not_equal(rows.size(), board.height())) {
    return wrong_count("the list", rows.size(), "row", board.height(), board);
  }
  CellWords words;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::vector<Literal>& cells = rows[row].items;
    if (std::cmp_not_equal(cells.size(), board.width())) {
      return wrong_count(fmt::format("row {}", row + 1), cells.size(), "cell", board.width(),
                         board);
    }
    for (const Literal& cell : cells) words.push_back(single_value(cell).value_or("[...]"));
  }
  return read_cells(words, board);
}

}  // namespace

Result<BoardReading> read_literal(const Literal& literal, const ReadSettings& settings) {
  if (!literal.is_list) return read_string(literal.text, settings.board);
  if (std::optional observed = read_observation(literal, settings.board))
    return std::move(*observed);
  if (std::optional dictionary = read_dictionary(literal, settings)) return std::move(*dictionary);
  if (!literal.items.empty() && !literal.items.front().key.empty() &&
      !literal.items.front().is_list && !literal.items.front().is_quoted) {
    return failure("found no board among these keys");
  }
  const auto is_cell = [](const Literal& item) { return single_value(item).has_value(); };
  if (std::ranges::all_of(literal.items, is_cell)) return read_flat(literal.items, settings.board);
  return read_nested(literal.items, settings.board);
}

}  // namespace noughts
