#include "noughts/notation/read/move_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "noughts/base/csv.hpp"
#include "noughts/base/sorting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/read/grid_lines.hpp"
#include "noughts/notation/read/literal.hpp"
#include "noughts/notation/read/move_scan.hpp"

namespace noughts {
namespace {

/// One move's values, by keys in lower case.
using MoveFields = std::map<std::string, std::string, std::less<>>;
using Tuples = std::vector<std::vector<int>>;

// The value of the first of `keys` that the move has. Empty if it has none.
std::string first_of(const MoveFields& fields, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const auto found = fields.find(key); found != fields.end()) return found->second;
  }
  return "";
}

// The move's cell as text, such as `4` or `row 1 col 2`. Empty if it has none.
std::string cell_of(const MoveFields& fields, bool is_column_first = false) {
  const std::string row = first_of(fields, {"row", "r", "i"});
  const std::string column = first_of(fields, {"col", "column", "c", "j"});
  if (!row.empty() && !column.empty()) {
    return is_column_first ? fmt::format("col {} row {}", column, row)
                           : fmt::format("row {} col {}", row, column);
  }
  // Beside a row or a column alone, `move` is the move's number and not its cell.
  if (!first_of(fields, {"row", "col", "column"}).empty())
    return first_of(fields, {"cell", "square"});
  const std::string x = first_of(fields, {"x"});
  const std::string y = first_of(fields, {"y"});
  if (!x.empty() && !y.empty()) return fmt::format("x={} y={}", x, y);
  // In a table with coordinates, `move` counts the moves even in a row that leaves them blank.
  const bool has_coordinates = fields.contains("row") || fields.contains("y");
  return first_of(
      fields, {"cell", "position", "pos", "square", "location", "spot", "tile", "field", "action",
               "coords", "coordinates", "index", "idx", has_coordinates ? "cell" : "move"});
}

// The words that give a move to `player`, such as `X: `. `players` are those of all the moves.
std::string speaker_for(std::string_view player, const std::set<std::string>& players) {
  if (player.empty()) return "";
  if (!parse_number<int>(player)) return fmt::format("{}: ", player);
  // Of players 0 and 1 either may be X, so they get names that imply no mark.
  if (players.contains("0")) return player == "0" ? "human: " : "computer: ";
  return player == "1" ? "X: " : "O: ";
}

// Puts the moves in the order of their numbers, from a field such as `ply` or `step`, if each has a
// different one.
void sort_by_count(std::vector<MoveFields>& moves) {
  const auto count_of = [](const MoveFields& fields) {
    const bool has_cell = cell_of(fields) != first_of(fields, {"move"}) || fields.contains("cell");
    return parse_number<int>(first_of(
        fields, {"ply", "movenumber", "turnnumber", "step", "turn", has_cell ? "move" : "ply"}));
  };
  std::set<std::optional<int>> counts{std::nullopt};
  for (const MoveFields& fields : moves) counts.insert(count_of(fields));
  if (moves.size() > 2 && counts.size() > moves.size()) sort_by(moves, count_of);
}

// The moves as a line each. Nothing if there are none, or if one has no cell.
std::optional<std::string> spelt(std::vector<MoveFields> moves, bool is_column_first = false) {
  sort_by_count(moves);
  const auto player_of = [](const MoveFields& fields) {
    const std::string turn = first_of(fields, {"turn", "value"});
    const std::string player =
        first_of(fields, {"mark", "symbol", "piece", "token", "side", "player", "playerid", "who",
                          "by", "name", "agent"});
    return player.empty() && !turn.empty() && is_ascii_letter(turn[0]) ? turn : player;
  };
  std::set<std::string> players;
  for (const MoveFields& fields : moves) players.insert(player_of(fields));
  std::string text;
  for (const MoveFields& fields : moves) {
    const std::string cell = cell_of(fields, is_column_first);
    if (cell.empty()) return std::nullopt;
    text += speaker_for(player_of(fields), players) + cell + '\n';
  }
  return text.empty() ? std::nullopt : std::optional(text);
}

// Only the letters of a key, in lower case: `Move_Number` becomes `movenumber`.
std::string key_of(std::string_view written) {
  // Keys are cut short because each row of a table copies them. Every key that this file looks for
  // is shorter than the limit.
  constexpr std::size_t longest = 16;
  std::string key = lower_case(written);
  std::erase_if(key, [](char symbol) { return !is_ascii_letter(symbol); });
  return key.substr(0, longest);
}

// Adds the object's values to `fields`, with those of nested objects among them.
void add_fields(const Literal& object, MoveFields& fields) {
  for (const Literal& item : object.items) {
    if (item.key.empty()) continue;
    const std::string key = key_of(item.key.front().text);
    if (const std::optional value = single_value(item)) {
      fields[key] = *value;
    } else if (!item.items.front().key.empty()) {
      add_fields(item, fields);
    } else if (item.items.size() == 2) {
      fields[key] = fmt::format("({},{})", item.items[0].text, item.items[1].text);
    }
  }
}

// Spells out the first list whose items are objects that each name a cell.
std::optional<std::string> from_objects(const Literal& list) {
  std::vector<MoveFields> moves;
  for (const Literal& item : list.items) {
    if (item.is_list) add_fields(item, moves.emplace_back());
  }
  // The last object may give the game's result in place of a move.
  if (moves.size() > 2 && cell_of(moves.back()).empty()) moves.pop_back();
  if (std::optional text = spelt(moves)) return text;
  for (const Literal& item : list.items) {
    if (std::optional text = from_objects(item)) return text;
  }
  return std::nullopt;
}

// Each line has its own separator, since a heading is often typed with spaces over rows of CSV.
char separator_of(std::string_view line) {
  for (const char separator : {'|', '\t', ';', ','}) {
    if (has(trimmed(line, " |"), {&separator, 1})) return separator;
  }
  return ' ';
}

// The fields of a line. A bar at its start is a border. A bar at its end may be a border or come
// before a blank field, so it leaves an empty field for the caller to judge.
std::vector<std::string> fields_of(std::string_view line) {
  const char separator = separator_of(line);
  line = trimmed(line, separator == '|' ? " " : " |");
  if (line.starts_with('|')) line.remove_prefix(1);
  std::vector<std::string> fields;
  split_csv(line, separator, fields);
  for (std::string& field : fields) field = std::string(trimmed(field, " \"'"));
  return fields;
}

// Moves in rows under a header, such as `move,player,cell` or `turn | X | O`.
class MoveTable {
 public:
  explicit MoveTable(std::string_view header) {
    for (const std::string& name : fields_of(header)) keys_.push_back(key_of(name));
    if (separator_of(header) == '|' && trimmed(header).ends_with('|')) keys_.pop_back();
    has_a_column_a_side_ =
        std::ranges::count_if(keys_, [&](auto& key) { return is_side(key); }) == 2;
  }

  // False if the line does not fit the header, so that the text is no such table.
  bool add_row(std::string_view line) {
    std::vector values = fields_of(line);
    if (values.size() > keys_.size() && values.back().empty()) values.pop_back();
    // The second side may have no move in the last row, and a row may have only the move's number.
    if (values.size() < keys_.size() &&
        (has_a_column_a_side_ ? values.size() + 1 == keys_.size() : is_only_numbered(values)))
      values.resize(keys_.size());
    if (values.size() != keys_.size() || keys_.size() < 2) return false;
    if (!has_a_column_a_side_) moves_.emplace_back();
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (!has_a_column_a_side_) {
        moves_.back()[keys_[index]] = values[index];
      } else if (is_side(keys_[index]) && !consists_of(values[index], "-")) {
        moves_.push_back({{"player", keys_[index]}, {"cell", values[index]}});
      }
    }
    return true;
  }

  // The number, from 1, of the first move that leaves the table's cell column blank.
  [[nodiscard]] std::optional<std::size_t> first_without_cell() const {
    MoveFields filled;
    for (const std::string& key : keys_) filled[key] = key;
    const auto blank =
        std::ranges::find_if(moves_, [](auto& move) { return cell_of(move).empty(); });
    if (cell_of(filled).empty() || blank == moves_.end()) return std::nullopt;
    return blank - moves_.begin() + 1;
  }

  [[nodiscard]] std::optional<std::string> text() const {
    const auto is_column = [](std::string_view key) { return key.starts_with("col"); };
    return spelt(moves_, std::ranges::find_if(keys_, is_column) < std::ranges::find(keys_, "row"));
  }

 private:
  // Beside a `y`, an `x` is a coordinate.
  [[nodiscard]] bool is_side(const std::string& key) const {
    return key == "o" || (key == "x" && std::ranges::count(keys_, "y") == 0) || names_a_player(key);
  }

  // Whether the row's one number is the count of the move, as in `2 O` under `move player cell`.
  [[nodiscard]] bool is_only_numbered(const std::vector<std::string>& values) const {
    const auto has_digit = [](std::string_view value) {
      return std::ranges::any_of(value, is_digit);
    };
    return has_any(keys_.front(), {"move", "turn", "ply", "step"}) &&
           parse_number<std::size_t>(values.front()) == moves_.size() + 1 &&
           std::none_of(values.begin() + 1, values.end(), has_digit);
  }

  std::vector<std::string> keys_;
  // Whether X and O each have a column, so that a row holds two moves.
  bool has_a_column_a_side_ = false;
  std::vector<MoveFields> moves_;
};

// Spells out the moves in a table. Nothing if the text is no table of moves. It fails if a cell is
// blank, since the numbers that count the moves would otherwise be read as cells.
std::optional<Result<std::string>> from_table(std::string_view text) {
  std::vector lines = split(text, '\n');
  std::erase_if(lines,
                [](auto line) { return grid::is_line_art(line) || consists_of(line, ",\t"); });
  const auto has_digit = [](std::string_view line) { return std::ranges::any_of(line, is_digit); };
  const auto first_row = std::ranges::find_if(lines, has_digit);
  if (first_row == lines.begin() || first_row == lines.end()) return std::nullopt;
  const std::string_view header = *(first_row - 1);
  MoveTable table(header);
  for (auto line = first_row; line != lines.end(); ++line) {
    if (has_digit(*line) && !table.add_row(*line)) return std::nullopt;
  }
  // A line such as `Your move now` over a drawn board is no header.
  if (const std::optional number = table.first_without_cell();
      number && separator_of(header) == separator_of(*first_row))
    return failure(fmt::format("move {} in the table has no cell", *number));
  return table.text();
}

// The whole numbers in each bracket, or on each line. Empty unless all have equally many.
Tuples tuples_in(std::string_view text) {
  const bool has_brackets = text.find_first_of("([") != std::string_view::npos;
  Tuples tuples;
  std::string parted(text.substr(has_brackets ? text.find_first_of("([") : 0));
  for (char& symbol : parted) {
    if (has(",;\t", {&symbol, 1}) || (has_brackets && symbol == '\n')) symbol = ' ';
    if (has("()[]", {&symbol, 1})) symbol = '\n';
  }
  for (const std::string_view line : split(parted, '\n')) {
    std::vector<int> numbers;
    for (const std::string_view word : split_words(line)) {
      const std::optional number = parse_number<int>(word);
      if (!number) return {};
      numbers.push_back(*number);
    }
    if (numbers.empty()) continue;
    if (!tuples.empty() && tuples.front().size() != numbers.size()) return {};
    tuples.push_back(std::move(numbers));
  }
  return tuples;
}

// Spells out the moves if, in every tuple, the number at `place` is the player or the move's number
// and the others name a cell that has not been played.
std::optional<std::string> without_place(const Tuples& tuples, std::size_t place,
                                         const AnyBoard& board) {
  const std::set<int> pair{tuples[0][place], tuples[1][place]};
  bool alternates = pair == std::set{1, 2} || pair == std::set{-1, 1} || pair == std::set{0, 1};
  bool counts = place == 0 && (tuples[0][0] == 0 || tuples[0][0] == 1);
  std::set<std::vector<int>> cells;
  std::vector<MoveFields> moves;
  for (std::vector<int> rest : tuples) {
    const int value = rest[place];
    alternates = alternates && value == tuples[moves.size() % 2][place];
    counts = counts && std::cmp_equal(value, tuples[0][0] + std::ssize(moves));
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(place));
    const int limit = rest.size() == 1 ? board.size() : std::max(board.width(), board.height());
    if (std::ranges::min(rest) < 0 || std::ranges::max(rest) > limit || !cells.insert(rest).second)
      return std::nullopt;
    moves.push_back({{"player", std::to_string(value)},
                     {"cell", rest.size() == 1 ? std::to_string(rest[0])
                                               : fmt::format("row {} col {}", rest[0], rest[1])}});
  }
  if (!alternates && (!counts || tuples.size() < 3)) return std::nullopt;
  for (MoveFields& fields : moves) {
    if (!alternates) fields.erase("player");
  }
  return spelt(moves);
}

// Spells out tuples such as `[0, 2, 1]`, whose first or last number is the player or the move's
// number.
Result<std::string> from_tuples(std::string_view text, const AnyBoard& board,
                                ReaderGuesses& guesses) {
  const Tuples tuples = tuples_in(text);
  if (tuples.size() < 2 || tuples[0].size() < 2 || tuples[0].size() > 3) return std::string(text);
  const auto is_coordinates = [&](const std::vector<int>& tuple) {
    return std::ranges::min(tuple) >= 0 && tuple[0] <= board.height() && tuple[1] <= board.width();
  };
  if (tuples[0].size() == 2 && (tuples.size() < 3 || std::ranges::all_of(tuples, is_coordinates)))
    return std::string(text);
  const std::optional leading = without_place(tuples, 0, board);
  const std::optional trailing = without_place(tuples, tuples[0].size() - 1, board);
  if (leading && trailing) {
    return failure(
        "cannot tell whether the first or the last number of each move is its player; write "
        "(row, column) alone");
  }
  if (!leading && !trailing) return std::string(text);
  guesses.push_back({fmt::format("took the {} number of each move for its player or its count",
                                 leading ? "first" : "last")});
  return leading ? *leading : trailing.value_or("");
}

}  // namespace

std::optional<Error> error_in_move_table(std::string_view text) {
  const std::optional table = from_table(text);
  return table && !*table ? std::optional(table->error()) : std::nullopt;
}

Result<std::string> spell_out_fields(std::string_view text, const AnyBoard& board,
                                     ReaderGuesses& guesses) {
  if (text.find_first_of(":=") != std::string_view::npos) {
    if (std::optional objects = from_objects(parse_literal(text))) return std::move(*objects);
  }
  if (std::optional table = from_table(text)) return std::move(*table);
  return from_tuples(text, board, guesses);
}

}  // namespace noughts
