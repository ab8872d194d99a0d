#include "noughts/notation/table/batch.hpp"

#include <algorithm>

#include "noughts/base/csv.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/read/grid_lines.hpp"
#include "noughts/notation/read/ultimate_turn.hpp"
#include "noughts/notation/table/json_row.hpp"
#include "noughts/notation/table/stray_rows.hpp"
#include "noughts/notation/table/turn_column.hpp"

namespace noughts::table {
namespace {

// Whether the line is `0,1,2,...`, the header that pandas writes for columns without names. On any
// line but the first, that would be the empty board with its cells numbered.
bool counts_columns(std::string_view line, const AnyBoard& board) {
  const std::vector fields = split(trimmed(line, ","), ',');
  return std::cmp_greater_equal(fields.size(), board.size()) &&
         std::ranges::all_of(fields, [number = 0](std::string_view field) mutable {
           return field == std::to_string(number++);
         });
}

// Whether the word looks like a board of `size` cells such as `XO..X...O`, perhaps mistyped.
bool is_like_packed_cells(std::string_view word, int size) {
  const auto signs =
      std::ranges::count_if(word, [](char symbol) { return has("XxOo.-_012", {&symbol, 1}); });
  // Two thirds of the word, and over half a board, must be signs for cells. A date such as
  // `2021-01-20` would pass that test, so a word with two dashes is excluded from it.
  return (3 * signs >= 2 * std::ssize(word) && 2 * signs > size && !consists_of(word, "-.") &&
          std::ranges::count(word, '-') != 2) ||
         (std::cmp_equal(word.size(), size) && consists_of(word, "XxOo-._0123456789"));
}

// Whose turn a column or a key of the row says that it is.
std::optional<Mark> turn_in(const Row& row, const ColumnNames& names) {
  for (const std::size_t column :
       columns_called(names, {"tomove", "turn", "currentplayer", "nextplayer"})) {
    if (const std::optional mark = TurnColumn{column}.mover_in(row)) return mark;
  }
  return stated_turn(row.json);
}

// The error of a column that is named as the board and cannot be read. Without this error, such a
// row might be read as a game made of its other numbers.
std::optional<Result<PastedGame>> error_in_board_column(const Row& row, const ColumnNames& names,
                                                        const ReadSettings& settings) {
  for (const std::size_t column : columns_called(names, {"position", "board", "state", "cells"})) {
    if (const Result<BoardLog> log = BoardColumns{{column}}.read(row, settings); !log)
      return tl::unexpected(log.error());
  }
  return std::nullopt;
}

// Whether a text was read as one board, or as one list of moves.
bool is_sole_game(const Result<std::vector<PastedGame>>& games) {
  return games && games->size() == 1 && games->front().log.boards.size() == 1;
}

// Whether no part of the line may be ignored as another column. In ultimate, a game record must be
// read whole, and so must cells with words after them: a wrong small board, such as 9, must be an
// error.
bool is_all_one_game(std::string_view line, const AnyBoard& board) {
  return board.ultimate() != nullptr &&
         (begins_with_record(line) || take_ultimate_turn(line).rest != line);
}

// `2`, or `2 to 10`, counting from 1.
std::string describe_by_number(const ColumnIndexes& columns) {
  std::string first = std::to_string(columns.front() + 1);
  if (columns.size() == 1) return first;
  return first + (columns.size() == 2 ? " and " : " to ") + std::to_string(columns.back() + 1);
}

// How many cells the word could stand for: 3 for `XO.`, 1 for `-1` or `None`, and 0 for a name such
// as `score`.
int cells_in_word(std::string_view word) {
  if (consists_of(word, "XxOo.-_/")) return static_cast<int>(word.size());
  return !is_ascii_letter(word[0]) || (is_cell_word(word) && !has(word, "_")) ? 1 : 0;
}

}  // namespace

std::optional<BatchReader::Entry> BatchReader::next() {
  for (Row row; scanner_.next(row);) {
    const std::optional line = scanner_.line();
    if (!line) return Entry{row.line, row.error.empty() ? read_row(row.json) : failure(row.error)};
    if (begins_rows(*line)) {
      scanner_.begin_json();
      continue;
    }
    // Without a header a quote may be anything, and must not make the reader wait for more lines.
    if (!header_.empty() && line->size() <= max_input_size) scanner_.read_as_csv(separator_, row);
    if (row.is_multiline) return Entry{row.line, read_multiline_record(row)};
    return Entry{row.line, read_line(*line)};
  }
  return std::nullopt;
}

// Whether JSON with several rows begins on this line. An array may also be one game's moves or
// boards, one board's cells, or one row's fields.
bool BatchReader::begins_rows(std::string_view line) const {
  if (begins_json_document(line))
    return !trimmed(line).ends_with(']') || !is_sole_game(read_games({line}, settings_));
  if (!line.starts_with("[\"") && !line.starts_with("[[")) return false;
  if (line.size() > max_input_size) return true;
  if (!is_list_of_boards(line, settings_)) return false;
  // Boards that follow one another are one game. If only one board of ultimate is found, the others
  // were missed because their strings also give the side to move.
  const Result<std::vector<PastedGame>> games = read_games({line}, settings_);
  return !games || (settings_.board.ultimate() != nullptr && is_sole_game(games));
}

Result<PastedGame> BatchReader::read_multiline_record(Row& row) {
  was_a_row_ = true;
  if (!row.error.empty()) return failure(row.error);
  row.values.resize(header_.size());
  std::optional game = read_columns(row, header_);
  check_for_swallowed_rows(row, separator_, {.board = columns_}, settings_);
  if (!row.error.empty()) return failure(row.error);
  return game ? std::move(*game) : failure("found no board in this row");
}

std::variant<Result<PastedGame>, BatchReader::Skipped> BatchReader::read_line(
    std::string_view line) {
  const AnyBoard& board = settings_.board;
  const bool follows_a_row = std::exchange(was_a_row_, false);
  const bool is_cells =
      std::cmp_equal(line.size(), board.size()) || std::cmp_equal(line.size() + 1, board.size());
  if (consists_of(line, " \t,;") &&
      (!is_cells || !header_.empty() || !read_games({line}, settings_)))
    return Skipped{"blank"};
  if ((separator_ == '|' && grid::is_line_art(line) && has(line, "--")) || is_code_fence(line))
    return Skipped{"title"};
  const bool is_first = !std::exchange(has_begun_, true);
  if (line.size() <= max_input_size &&
      (has_no_board(line) || (is_first && counts_columns(line, board)))) {
    std::vector<std::string> fields;
    const char separator = find_separator({std::string(line)});
    split_csv(line, separator, fields);
    if (follows_a_row && fields.size() == header_.size() && fields != header_) {
      was_a_row_ = true;
      return Result<PastedGame>(failure("found no board in this row"));
    }
    std::erase_if(fields, [](std::string_view field) { return trimmed(field).empty(); });
    if (fields.size() < 2 || separator == ' ' || grid::is_line_art(line)) return Skipped{"title"};
    split_csv(line, separator_ = separator, header_);
    columns_.reset();
    return Skipped{"header"};
  }

  was_a_row_ = true;
  return read_row(line);
}

// Reads a line or a JSON value that is not skipped, either whole or by its columns.
Result<PastedGame> BatchReader::read_row(std::string_view line) {
  // The side to move and the small board of ultimate are not found inside a quoted string.
  if (settings_.board.ultimate() != nullptr && line.starts_with('"') &&
      line.find('"', 1) == line.size() - 1)
    line = line.substr(1, line.size() - 2);
  // A row with named columns is read by column before it is read whole, since it may also hold
  // another board, such as `next_board`.
  const bool is_named = !header_.empty() || (line.starts_with("{\"") && !begins_with_record(line));
  if (std::optional game = is_named ? read_columns(line) : std::nullopt) return *game;
  Result<std::vector<PastedGame>> games = read_games({line}, settings_);
  if (is_sole_game(games)) {
    const std::optional<MoveList>& moves = games->front().moves;
    // An object's lone number, such as its `id`, is no game.
    if (is_named && header_.empty() && moves && moves->cells.size() == 1 && !has(line, "["))
      return failure("found no board in this row");
    return std::move(games->front());
  }
  const bool may_have_columns =
      !is_named && line.size() <= max_input_size && !is_all_one_game(line, settings_.board);
  if (std::optional game = may_have_columns ? read_columns(line) : std::nullopt) return *game;
  if (!games) return tl::unexpected(games.error());
  if (games->size() > 1) return failure("the line holds more than one game");
  return std::move(games->front());
}

// Nothing if the line's columns hold no board, so that it should be read whole.
std::optional<Result<PastedGame>> BatchReader::read_columns(std::string_view line) {
  Row row;
  ColumnNames names;
  bool is_numbered = false;
  if (line.starts_with('{')) {
    row.json = line;
    read_json_row(row, names);
    columns_.reset();
  } else {
    split_csv(line, header_.empty() ? find_separator({std::string(line)}) : separator_, row.values);
    if (row.values.size() == header_.size()) names = header_;
    if (!header_.empty() && row.values.size() < header_.size() && !columns_) return std::nullopt;
    is_numbered = names.empty();
    for (std::size_t column = names.size(); column < row.values.size(); ++column)
      names.push_back("#" + std::to_string(column + 1));
  }
  std::optional game = read_columns(row, names);
  if (game && *game && is_numbered && columns_) {
    (*game)->log.guesses.push_back(
        {"took the board from column " + describe_by_number(columns_->columns)});
  }
  return game;
}

std::optional<Result<PastedGame>> BatchReader::read_columns(const Row& row,
                                                            const ColumnNames& names) {
  // A row of one value is read whole, except for an object of ultimate such as
  // `{"position": "... O 4"}`.
  const bool is_ultimate_object = settings_.board.ultimate() != nullptr && !row.json.empty();
  if (names.size() < (is_ultimate_object ? 1 : 2)) return std::nullopt;
  if (!columns_ || (names.size() != width_ && header_.empty()) ||
      (header_.empty() && !columns_->read(row, settings_)))
    columns_ = find_board_columns(names, {&row, 1}, settings_);
  width_ = names.size();
  if (!columns_) return error_in_board_column(row, names, settings_);
  // This row is too short to have the columns in which earlier rows had their boards.
  if (std::ranges::max(columns_->columns) >= names.size()) return std::nullopt;
  Result<BoardLog> log = columns_->read(row, settings_);
  if (!log && row.values.size() != header_.size()) return std::nullopt;
  if (log && !log->to_move) log->to_move = turn_in(row, names);
  return log.map([&](const BoardLog& found) { return PastedGame{settings_.board, found}; });
}

// Whether the line is only words, as a title or a header is. A mistyped board must be an error, so
// a line is skipped only if nothing in it is like a board.
bool BatchReader::has_no_board(std::string_view line) const {
  const int size = settings_.board.size();
  if (line.find_first_of("[{") != std::string_view::npos && std::ranges::count(line, ',') > 1)
    return false;
  if (grid::is_line_art(line)) {
    return (has(line, "=") || std::cmp_greater(trimmed(line).size(), size + 1)) &&
           !read_games({line}, settings_);
  }
  std::string spaced(line);
  std::ranges::replace_if(spaced, [](char symbol) { return has(",;|\"'", {&symbol, 1}); }, ' ');
  int cells = 0;
  int names = 0;
  int next_number = -1;
  for (const std::string_view word : split_words(spaced)) {
    if (is_like_packed_cells(word, size)) return false;
    // Columns may be named by their numbers.
    const std::optional number = parse_number<int>(word);
    const bool counts_up = number && (next_number < 0 ? *number <= 1 : *number == next_number);
    if (counts_up) {
      next_number = *number + 1;
    } else {
      cells += cells_in_word(word);
      names += cells_in_word(word) == 0 ? 1 : 0;
    }
  }
  return names > 0 && (2 * cells < size || names >= size) &&
         (names > 1 || grid::is_prose(line) || next_number >= size) &&
         (next_number >= size || !read_games({line}, settings_));
}

}  // namespace noughts::table
