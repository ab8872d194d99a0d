#include "noughts/notation/table/board_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/read/games.hpp"
#include "noughts/notation/ultimate.hpp"

namespace noughts::table {
namespace {

// A choice of columns is tested on only this many rows, spread over the sample, since there may be
// many choices to test.
constexpr std::size_t rows_tried = 24;

Result<BoardLog> read_text(std::string_view text, const ReadSettings& settings) {
  // A board that begins with `-` may have been given a `'`, to keep a spreadsheet from taking it
  // for a formula.
  if (text.starts_with("'-")) text.remove_prefix(1);
  return read_prompt(text, settings);
}

std::vector<double> numbers_of(const BoardColumns& found, const Row& row) {
  std::string key;
  found.write_key(row, key);
  return numbers_in(key);
}

Result<BoardLog> read_one_hot(const BoardColumns& found, const Row& row, const AnyBoard& board) {
  const std::vector numbers = numbers_of(found, row);
  const auto is_bit = [](double number) { return number == 0 || number == 1; };
  if (numbers.size() <= found.o_places.back() || numbers.size() % found.x_places.size() != 0 ||
      !std::ranges::all_of(numbers, is_bit))
    return failure("its one-hot board is not all zeros and ones");
  WrittenMarks marks;
  for (Cell cell = 0; cell < board.size(); ++cell) {
    marks.x[cell] = numbers[found.x_places[cell]] == 1;
    marks.o[cell] = numbers[found.o_places[cell]] == 1;
  }
  if (const CellSet both = marks.x & marks.o; both.any())
    return failure(fmt::format("cell {} is both X and O", lowest(both)));
  if (!found.are_planes_named)
    return BoardLog{{marks}, {{"took the earlier of two one-hot planes for X"}}};
  return BoardLog{{marks}};
}

Result<BoardLog> read_coded(const std::vector<double>& numbers, const std::vector<double>& code) {
  WrittenMarks marks;
  for (Cell cell = 0; const double number : numbers) {
    if (std::ranges::count(code, number) == 0)
      return failure(fmt::format("cell {} is {}, as in no other row", cell, number));
    marks.x[cell] = number == code[0];
    marks.o[cell] = number == code[1];
    ++cell;
  }
  return BoardLog{
      {marks},
      {{fmt::format("read {} as X, {} as O and {} as a free cell", code[0], code[1], code[2])}}};
}

// Whether a game could lead to the marks, as far as their counts and lines show.
bool may_be_legal(const WrittenMarks& marks, const AnyBoard& board) {
  return board.plain() != nullptr ? set_up(*board.plain(), marks.plain()).has_value()
                                  : ultimate::check_marks(ultimate::marks_of(marks)).has_value();
}

// Finds `BoardColumns::code` for boards that use three numbers. The free cell is the number that
// leaves the counts of the other two within one of each other in most rows. Empty if none does.
std::vector<double> find_code(const BoardColumns& found, std::span<const Row> sample,
                              const AnyBoard& board) {
  std::vector<std::vector<double>> rows;
  std::map<double, std::size_t> uses;
  for (const Row& row : sample) {
    std::vector numbers = numbers_of(found, row);
    if (std::cmp_not_equal(numbers.size(), board.size())) continue;
    for (const double number : numbers) uses[std::isnan(number) ? INFINITY : number] += 1;
    rows.push_back(std::move(numbers));
  }
  // A number that occurs less than once in 20 rows is ignored here, so that a typo fails only its
  // own row.
  if (uses.size() > 3)
    std::erase_if(uses, [&](const auto& use) { return 20 * use.second < rows.size(); });
  if (rows.size() < 2 || uses.size() != 3) return {};
  std::vector<double> best;
  std::ptrdiff_t most = 0;
  std::vector<double> values(uses.size());
  std::ranges::transform(uses, values.begin(), [](const auto& use) { return use.first; });
  for (const double free : values) {
    std::vector code = values;
    std::erase(code, free);
    if (code[0] != 1) std::swap(code[0], code[1]);
    code.push_back(free);
    const auto balanced = std::ranges::count_if(rows, [&](const std::vector<double>& numbers) {
      return std::abs(std::ranges::count(numbers, code[0]) -
                      std::ranges::count(numbers, code[1])) <= 1;
    });
    if (balanced > most || (balanced == most && free == 0)) best = code;
    most = std::max(most, balanced);
  }
  return 2 * most > std::ssize(rows) ? best : std::vector<double>();
}

// In how many of the tested rows these columns give a board, or with `must_be_legal` a legal one.
std::size_t count_read(const BoardColumns& found, std::span<const Row> sample,
                       const ReadSettings& settings, bool must_be_legal) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < std::min(sample.size(), rows_tried); ++index) {
    const Result<BoardLog> log =
        found.read(sample[index * sample.size() / std::min(sample.size(), rows_tried)], settings);
    count += log && (!must_be_legal || may_be_legal(log->boards.back(), settings.board)) ? 1 : 0;
  }
  return count;
}

// Whether free cells may be blank. They are not if some row fills every column, and no row has both
// blanks and marks.
bool leaves_free_blank(const ColumnIndexes& columns, std::span<const Row> sample) {
  bool has_full_board = false;
  for (const Row& row : sample) {
    const auto blanks = std::ranges::count_if(
        columns, [&](std::size_t column) { return is_blank_field(row[column]); });
    if (blanks > 0 && blanks < std::ssize(columns)) return true;
    has_full_board = has_full_board || blanks == 0;
  }
  return !has_full_board;
}

// Whether `count` is at least half of the rows that `count_read` tests.
bool is_most(std::size_t count, std::span<const Row> sample) {
  return count > 0 && 2 * count >= std::min(sample.size(), rows_tried);
}

// Finds how two or three one-hot planes are laid out: one after another, or cell by cell. It takes
// the layout that gives the most legal boards, and the earlier of its two planes for X. Nothing if
// two layouts tie.
std::optional<BoardColumns> as_one_hot(const ColumnIndexes& columns, std::size_t planes,
                                       std::span<const Row> sample, const ReadSettings& settings) {
  const std::size_t size = settings.board.size();
  std::optional<BoardColumns> best;
  std::size_t most = 0;
  bool is_tied = false;
  for (const bool by_cell : {false, true}) {
    for (const auto& [x, o] : {std::pair<std::size_t, std::size_t>{0, 1}, {0, 2}, {1, 2}}) {
      BoardColumns found{columns};
      for (std::size_t cell = 0; cell < size && o < planes; ++cell) {
        found.x_places.push_back(by_cell ? (cell * planes) + x : (x * size) + cell);
        found.o_places.push_back(by_cell ? (cell * planes) + o : (o * size) + cell);
      }
      const std::size_t legal = o < planes ? count_read(found, sample, settings, true) : 0;
      is_tied = legal == most || (is_tied && legal < most);
      if (legal > most) best = found;
      most = std::max(most, legal);
    }
  }
  return is_most(most, sample) && !is_tied ? best : std::nullopt;
}

// Tries every run of neighbouring columns that is as long as a board, or as two or three planes,
// and returns the first that gives the most legal boards.
std::optional<BoardColumns> best_window(const ColumnNames& names, std::span<const Row> sample,
                                        const ReadSettings& settings) {
  std::optional<BoardColumns> best;
  std::size_t most = 0;
  for (const std::size_t planes : {3, 2, 1}) {
    ColumnIndexes window(planes * settings.board.size());
    for (std::size_t first = 0; first + window.size() <= names.size(); ++first) {
      std::iota(window.begin(), window.end(), first);
      const std::optional found = boards_in(window, sample, settings);
      // The 1 ranks columns whose boards are all illegal above columns that hold no boards.
      const std::size_t legal = found ? 1 + count_read(*found, sample, settings, true) : 0;
      if (legal > most) best = found;
      most = std::max(most, legal);
    }
  }
  return best;
}

}  // namespace

std::vector<double> numbers_in(std::string_view text) {
  constexpr std::string_view between = " \t\n,;()[]{}";
  std::vector<double> numbers;
  for (std::size_t start = 0;
       (start = text.find_first_not_of(between)) != std::string_view::npos;) {
    text.remove_prefix(start);
    const std::string_view word = text.substr(0, text.find_first_of(between));
    std::optional number = parse_number<double>(word);
    if (!number && (lower_case(word) == "true" || lower_case(word) == "false"))
      number = word.size() == 4 ? 1 : 0;
    if (!number) return {};
    numbers.push_back(*number);
    text.remove_prefix(word.size());
  }
  return numbers;
}

void BoardColumns::write_key(const Row& row, std::string& key) const {
  key.clear();
  for (const std::size_t column : columns) key.append(row[column]).push_back('\n');
}

Result<BoardLog> BoardColumns::read(const Row& row, const ReadSettings& settings) const {
  if (!x_places.empty()) return read_one_hot(*this, row, settings.board);
  if (!code.empty()) {
    const std::vector numbers = numbers_of(*this, row);
    if (std::cmp_equal(numbers.size(), settings.board.size())) return read_coded(numbers, code);
  }
  if (columns.size() == 1) return read_text(row[columns[0]], settings);
  if (!leaves_free_blank && are_blank(row, columns)) return failure("it has no position");
  CellWords words;
  for (const std::size_t column : columns) {
    const std::string_view word = row[column];
    // SciPy reads an ARFF file's cells as Python bytes, which are then saved as `b'x'`.
    words.emplace_back(word.starts_with("b'") ? word.substr(1) : word);
  }
  return read_cells(words, settings.board).map([](const BoardReading& reading) {
    return BoardLog{{reading.marks}, reading.guesses, reading.numbering};
  });
}

std::optional<BoardColumns> boards_in(const ColumnIndexes& columns, std::span<const Row> sample,
                                      const ReadSettings& settings) {
  const std::size_t size = settings.board.size();
  const std::size_t values = columns.size() == 1 && !sample.empty()
                                 ? numbers_in(sample[0][columns[0]]).size()
                                 : columns.size();
  if (values == 2 * size || values == 3 * size)
    return as_one_hot(columns, values / size, sample, settings);
  BoardColumns found{columns};
  if (columns.size() != 1 && columns.size() != size) return std::nullopt;
  found.code = find_code(found, sample, settings.board);
  found.leaves_free_blank = leaves_free_blank(columns, sample);
  return is_most(count_read(found, sample, settings, false), sample) ? std::optional(found)
                                                                     : std::nullopt;
}

std::optional<BoardColumns> named_planes(const ColumnNames& names, const AnyBoard& board) {
  std::vector<ColumnSeries> all_series = series_in(names, board);
  std::erase_if(all_series, [&](const ColumnSeries& series) {
    return std::cmp_not_equal(series.columns.size(), board.size());
  });
  for (const ColumnSeries& x : all_series) {
    for (const auto& [own, others] :
         {std::pair{" x ", " o "}, {" own ", " opp "}, {" me ", " opp "}}) {
      const auto o =
          std::ranges::find(all_series, replace_all(x.stem, own, others), &ColumnSeries::stem);
      if (o == all_series.end() || o->stem == x.stem) continue;
      BoardColumns found{x.columns, ColumnIndexes(x.columns.size()),
                         ColumnIndexes(x.columns.size()), true};
      found.columns.insert(found.columns.end(), o->columns.begin(), o->columns.end());
      std::iota(found.x_places.begin(), found.x_places.end(), 0);
      std::iota(found.o_places.begin(), found.o_places.end(), x.columns.size());
      return found;
    }
  }
  return std::nullopt;
}

std::optional<BoardColumns> find_board_columns(const ColumnNames& names,
                                               std::span<const Row> sample,
                                               const ReadSettings& settings) {
  const auto first_of = [&](const ColumnIndexes& candidates) -> std::optional<BoardColumns> {
    for (const std::size_t column : candidates) {
      if (std::optional found = boards_in({column}, sample, settings)) return found;
    }
    return std::nullopt;
  };
  const ColumnIndexes called =
      columns_called(names, {"position", "board", "boardstate", "state", "gamestate", "grid", "fen",
                             "observation", "obs"});
  if (std::optional found = first_of(called)) return found;
  if (std::optional found = named_planes(names, settings.board)) return found;
  for (const ColumnSeries& series : series_in(names, settings.board)) {
    if (has_any(series.stem,
                {" move", " action", " answer", " label", " target", " best", " policy", " y "}))
      continue;
    if (std::optional found = boards_in(series.columns, sample, settings)) return found;
  }
  // A column such as `next_board` or `policy` may read as a board, but is not the one that was
  // asked about.
  const ColumnIndexes later = columns_called(
      names,
      {"final", "next", "after", "new", "end", "answer", "response", "output", "completion",
       "assistant", "action", "moves", "label", "policy", "scores", "mask"},
      true);
  ColumnIndexes others = columns_called(
      names, {"position", "board", "state", "prompt", "user", "input", "question"}, true);
  for (std::size_t column = 0; column < names.size(); ++column) others.push_back(column);
  std::erase_if(others, [&](std::size_t column) { return std::ranges::count(later, column) > 0; });
  if (std::optional found = first_of(others)) return found;
  return best_window(names, sample, settings);
}

}  // namespace noughts::table
